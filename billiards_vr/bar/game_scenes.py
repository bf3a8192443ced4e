"""Makes the scene with which a new game, or a saved one, starts."""

from dataclasses import replace

from billiards_vr.bar.requests import NewGame
from billiards_vr.model.equipment import TABLES
from billiards_vr.model.options import FirstBreak
from billiards_vr.model.players import Computer, for_sides
from billiards_vr.model.turns import Turn
from billiards_vr.rules.games import GAMES
from billiards_vr.storage.scenes.scene import Scene


class GameScenes:
    """Later games inherit the physics and the bot of the scene that the bar opened with."""

    def __init__(self, opening: Scene, is_online: bool) -> None:
        self._physics = opening.physics
        self._bot = None if isinstance(opening.opponent, Computer) else opening.opponent
        self._is_online = is_online

    def new(self, game: NewGame, seed: int) -> Scene:
        """Online, the sides have no names until people are seated."""
        rules = GAMES[game.rules].with_options(game.options)
        scene = Scene(
            rules=rules,
            table=TABLES[game.table],
            seed=seed,
            physics=self._physics,
            players=for_sides(() if self._is_online else game.players, rules.sides),
            race=game.race,
        )
        if not rules.has_referee:
            return scene
        turn = rules.turn_to_break(2 if game.first_break is FirstBreak.PLAYER_TWO else 1)
        if game.first_break is FirstBreak.LAG and rules.has_a_lag:
            turn = Turn.of_a_lag()
        physics = {**scene.physics, **game.cloth.physics_on(scene.table)}
        scene = replace(scene, turn=turn, physics=physics)
        return scene.against(game.opponent) if game.opponent else scene

    def resumed(self, saved: Scene) -> Scene:
        """A save holds only a bot's name. If the bar's bot has that name, it plays on."""
        if self._bot and not saved.opponent and saved.players[1] == self._bot.name:
            return saved.against(self._bot)
        return saved
