"""Counts what a player has really reached, from the game's state and not from their intentions."""

from collections import Counter
from collections.abc import Iterator

from benchmarks.puppet import LONGEST_FRAME, SHORTEST_FRAME
from billiards_vr.ui.actions import Page
from billiards_vr.ui.client import Game
from billiards_vr.game.seats import is_computers_turn
from billiards_vr.model.events import EventKind
from billiards_vr.model.frames import InputFrame
from billiards_vr.model.moves import Strike
from billiards_vr.storage.scenes.scene import RuleSet

_DEVICES = ("at the desk", "in a headset")
_ON_THE_SCREENS = ("bowling delivery", "Go Fish request")
SOON = (
    *(f"{sight} {where}" for sight in ("shot", "ball held", "menu") for where in _DEVICES),
    *_ON_THE_SCREENS,
    *(f"{rules} game" for rules in RuleSet),
    *("left hand's ball", "right hand's ball", "pot", "ball off the table", "reset", "undo"),
    *("computer's shot", "coach's advice", "drill", "replay", "resumed game", "changed setting"),
    *("change of rules in mid-shot", "shortest frame", "longest frame"),
)
"""What a few minutes can reach."""

EVERYTHING = (
    *SOON,
    *(f"{sight} {where}" for sight in _ON_THE_SCREENS for where in _DEVICES),
    *(f"page: {page.value}" for page in Page),
    *("ball in each hand", "demonstration", "teleport arc", "world moved", "foul", "rack won"),
    *("game left while the computer thinks", "bowling finished", "Go Fish finished"),
)


class Sightings:
    """Something that lasts for many frames counts once."""

    def __init__(self, game: Game) -> None:
        self.counts = Counter[str]()
        self._game = game
        self._lasting: set[str] = set()
        self._remember()

    def note(self, frame: InputFrame) -> None:
        """After the game has taken that frame."""
        lasting = {sight for sight, is_seen in self._states(frame) if is_seen}
        self.counts.update(lasting - self._lasting)
        self.counts.update(sight for sight, is_seen in self._changes() if is_seen)
        self._lasting = lasting
        self._remember()

    @property
    def _where(self) -> str:
        return "in a headset" if self._game.in_headset else "at the desk"

    def _states(self, frame: InputFrame) -> Iterator[tuple[str, object]]:
        game, host, match = self._game, self._game.host, self._game.match
        left, right = (hand.carry for hand in game.hands)
        yield "shortest frame", frame.seconds == SHORTEST_FRAME
        yield "longest frame", frame.seconds == LONGEST_FRAME
        yield f"{match.scene.rules} game", True
        yield f"menu {self._where}", game.menu.page
        yield f"page: {game.menu.page and game.menu.page.value}", game.menu.page
        yield f"ball held {self._where}", left or right
        yield "left hand's ball", left
        yield "right hand's ball", right
        yield "ball in each hand", left and right
        yield "coach's advice", host.coach.advice
        yield "drill", host.tutor
        yield "demonstration", host.tutor and host.tutor.seconds_to_stroke
        yield "replay", host.replay
        yield "undo", game.news.line == "Undone."
        yield "teleport arc", game.travel.arc
        yield "world moved", game.travel.moves_the_world
        yield "foul", match.refereeing and match.refereeing.ruling.foul
        yield "rack won", match.refereeing and match.refereeing.turn.is_won
        yield "bowling finished", game.screens.bowling.is_finished
        yield "Go Fish finished", game.screens.go_fish.is_finished

    def _changes(self) -> Iterator[tuple[str, object]]:
        game, host, match = self._game, self._game.host, self._game.match
        film, screens = match.trajectory, game.screens
        if film and film is not self._film and isinstance(film.shot, Strike):
            yield "computer's shot", is_computers_turn(match)
            yield f"shot {self._where}", not (is_computers_turn(match) or host.tutor)
        for event in game.events:
            yield "pot", event.kind is EventKind.POCKET
            yield "ball off the table", event.kind is EventKind.OFF_TABLE
        if host.games_started != self._games:
            yield (
                "change of rules in mid-shot",
                self._moved and match.scene.rules is not self._rules,
            )
            yield "game left while the computer thinks", self._thought
            yield "resumed game", match.scene.balls and not host.tutor
        elif self._countdown is not None and self._countdown <= LONGEST_FRAME:
            yield "reset", not match.standing.result and game.news.line != "Undone."
        yield "changed setting", game.settings != self._settings
        for where in ("", f" {self._where}"):
            yield f"bowling delivery{where}", screens.bowling.roll and not self._roll
            yield f"Go Fish request{where}", self._to_ask and not screens.go_fish.is_still

    def _remember(self) -> None:
        game, match = self._game, self._game.match
        self._film, self._rules, self._moved = (
            match.trajectory,
            match.scene.rules,
            not match.world.is_still,
        )
        self._games, self._thought = game.host.games_started, game.host.rival.is_thinking
        self._countdown, self._settings = match.scoreboard.countdown, game.settings
        self._roll, self._to_ask = game.screens.bowling.roll, game.screens.go_fish.awaits_a_person
