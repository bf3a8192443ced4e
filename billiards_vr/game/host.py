"""Runs the table for the player: starts games, saves them, tells their news, replays and undoes."""

import random
from dataclasses import replace

from billiards_vr.errors import SceneError
from billiards_vr.game.coach import Coach
from billiards_vr.game.notices import A_WHILE, AT_LENGTH, News, notice_for
from billiards_vr.game.replay import Replay
from billiards_vr.game.rival import Rival
from billiards_vr.game.seats import is_computers_turn
from billiards_vr.game.tutor import Tutor
from billiards_vr.match.live import LiveMatch
from billiards_vr.match.match import Match
from billiards_vr.model.balls import Ball
from billiards_vr.model.events import Event
from billiards_vr.model.moves import Move, Strike
from billiards_vr.model.placing import spot
from billiards_vr.model.space import Pose
from billiards_vr.opponent.planner_process import PlannerProcess
from billiards_vr.rules.ruling import Ruling
from billiards_vr.storage.saves import SavedGame, SaveStore, new_name
from billiards_vr.storage.scenes.scene import RuleSet, Scene
from billiards_vr.storage.settings.values import Settings


class Host:
    """With no saves, nothing is saved."""

    def __init__(self, match: Match, news: News, saves: SaveStore | None) -> None:
        self.match = match
        self.live = LiveMatch(match)
        self.replay: Replay | None = None
        self.tutor: Tutor | None = None
        self.planner = PlannerProcess()
        self.rival, self.coach = Rival(match, news, self.planner), Coach(match, news, self.planner)
        self.events: list[Event] = []
        """Those of the last frame."""
        self.taken_back: Strike | None = None
        """A stroke that was undone. The cue takes it, to offer it again."""
        self.games_started = 0
        self.has_a_question = False
        """Whether the referee has just offered a choice."""
        self._news = news
        self._saves = saves
        self._rng = random.Random(match.scene.seed)
        self._physics = match.scene.physics
        self._name = new_name()
        self._opened = self._kept = match.revision
        self._told: Ruling | None = None
        self._is_over = False
        if any(game.scene.rules.has_referee for game in self.saved_games):
            news.tell("A match is unfinished. The menu can resume it.", A_WHILE)
        if match.scene.drill:
            self.start(match.scene)

    @property
    def saved_games(self) -> list[SavedGame]:
        """Besides this one. Matches come first, since house games pile up."""
        games = self._saves.games if self._saves else []
        others = [game for game in games if game.name != self._name]
        return sorted(others, key=lambda game: not game.scene.rules.has_referee)

    @property
    def is_unsaved(self) -> bool:
        """Whether leaving this game would lose some play."""
        is_safe = self._saves and not self._saves.is_failing
        is_touched = self.match.revision != self._opened and not self.tutor
        return not is_safe and is_touched and self.match.unfinished() is not None

    @property
    def is_showing(self) -> bool:
        """Whether the player is only to watch, for now."""
        return bool(self.replay or (self.tutor and self.tutor.is_busy))

    @property
    def awaits_a_choice(self) -> bool:
        """Whether the referee wants one of a person."""
        game = self.match.refereeing
        return bool(game and game.turn.choices) and not is_computers_turn(self.match)

    def poses(self) -> dict[Ball, Pose]:
        if self.replay:
            return self.replay.poses()
        poses = self.live.poses() | self.match.held
        if carried := self.rival.carried:
            poses[Ball.CUE] = Pose(carried, poses[Ball.CUE].rotation)
        return poses

    def new_game(self, rules: RuleSet, settings: Settings) -> None:
        scene = Scene(rules=rules, seed=self._rng.getrandbits(32), physics=self._physics)
        scene = replace(scene, players=settings.players, race=settings.race)
        has_a_rival = rules.has_referee and settings.plays_the_computer
        self.start(scene.against(settings.level) if has_a_rival else scene)

    def start(self, scene: Scene, name: str | None = None) -> None:
        """`name` is that of a saved game that goes on."""
        self._news.tell("")
        self.rival.step_back()
        self.coach.step_back()
        self.live.load(replace(scene, moves=()) if scene.drill else scene)
        self.tutor = Tutor(scene, self.match, self._news) if scene.drill else None
        self.replay = self.match.trajectory = self.taken_back = None
        self.games_started += 1
        self._name = name or new_name()
        self._opened = self._kept = self.match.revision

    def forget(self, name: str) -> None:
        if self._saves:
            self._saves.forget(name)

    def export(self) -> None:
        if self._saves:
            self._saves.export(self.match.history.scene)

    def play(self, move: Move) -> bool:
        """Make a move, or say why not."""
        self.match.finish_tick()
        if cause := self.match.objection(move):
            self._news.refuse(cause)
            return False
        self.match.play(move)
        if isinstance(move, Strike):
            self._news.tell("")
            if self.tutor:
                self.tutor.note_stroke(move)
        return True

    def start_replay(self, is_slow: bool) -> None:
        if not self.match.trajectory:
            self._news.tell("There is no shot to replay yet.")
        elif self.match.held or not self.match.world.at_rest:
            self._news.tell("Wait until every ball lies still.")
        else:
            self.replay = Replay(self.match.trajectory, is_slow)

    def undo(self) -> None:
        self.replay = None
        if self.match.refereeing:
            self._news.tell(f"The referee allows no undo in {self.match.scene.rules}.")
        elif self.tutor:
            self.taken_back = self.tutor.set_up_again()
        elif not self.match.can_undo:
            self._news.tell("There is nothing to undo.")
        else:
            self.live.abandon_script()
            move = self.match.undo()
            self.taken_back = move if isinstance(move, Strike) else None
            self._news.tell("Undone.")

    def add_or_remove(self, ball: Ball) -> None:
        self.match.finish_tick()
        balls = dict(self.match.snapshot().balls or {})
        if self.match.held or not self.match.world.at_rest:
            self._news.tell("Wait until every ball lies still.")
        elif balls.pop(ball, None):
            self.match.rearrange(balls)
        else:
            self.match.rearrange(balls | {ball: spot(balls)})

    def advance(self, seconds: float) -> None:
        if self.replay:
            self.replay.advance(seconds)
            self.replay = None if self.replay.is_over else self.replay
            return
        try:
            self.live.advance(seconds)
        except SceneError as error:  # the player may have sunk a ball that the scene wanted
            self._news.tell(f"The scene stopped. {error}", AT_LENGTH)
        if not self.live.is_scripted:
            self.rival.update(seconds)

    def end_frame(self, seconds: float) -> None:
        """`seconds` is 0 while the game is paused."""
        match = self.match
        self.coach.update()
        self.events = match.take_events()
        if self.tutor:
            tried = self.tutor.update(0.0 if self.replay else seconds, self.events)
            self.taken_back = tried or self.taken_back
        else:
            self._tell_the_news()
        self.save()

    def save(self) -> None:
        """If the table is still, and has changed."""
        if self.match.revision == self._kept or not self.match.world.at_rest:
            return
        self._kept = self.match.revision
        if self._saves is None or self.tutor:
            return
        if scene := self.match.unfinished():
            self._saves.keep(self._name, scene)
        else:
            self._saves.forget(self._name)

    def _tell_the_news(self) -> None:
        game, self.has_a_question = self.match.refereeing, False
        was_over, self._is_over = self._is_over, self.match.standing.result is not None
        if self._is_over:  # the result speaks for itself
            if not was_over:
                self._news.tell("")
        elif game is None:
            for event in self.events:
                if notice := notice_for(event, self.match.scoreboard):
                    self._news.tell(notice)
        elif game.ruling is not self._told:
            self._told = game.ruling
            self._news.tell(f"{game.verdict(self.match.standing.balls).message}.", A_WHILE)
            self.has_a_question = self.awaits_a_choice and not self.live.is_scripted
