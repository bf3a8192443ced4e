"""Counts the situations that a player has reached, from the game's state and not from the input."""

from collections import Counter
from collections.abc import Iterator

from benchmarks.random_input import LONGEST_FRAME, SHORTEST_FRAME
from billiards_vr.bar.bar import Bar
from billiards_vr.model.equipment import TABLES
from billiards_vr.model.events import EventKind
from billiards_vr.model.frames import InputFrame
from billiards_vr.model.moves import Nomination, StrikeMove
from billiards_vr.model.online import OnlineStage
from billiards_vr.model.players import Regular
from billiards_vr.rules.games import GAMES
from billiards_vr.ui.actions import Page
from billiards_vr.ui.client import Client

_DEVICES = ("at the desk", "in a headset")
_NEEDING_A_NETWORK = {Page.INVITE, Page.ROUTER, Page.KNOCKS, Page.ROOM_ENDED}
_ON_THE_SCREENS = ("bowling delivery", "Go Fish request")
COMMON_SITUATIONS = (
    *(f"{what} {where}" for what in ("shot", "ball held", "menu") for where in _DEVICES),
    *_ON_THE_SCREENS,
    *(f"{name} game" for name in GAMES),
    *(f"shot on the {name} table" for name in TABLES),
    *("left hand's ball", "right hand's ball", "pot", "ball off the table", "reset", "undo"),
    *("computer's shot", "coach's advice", "drill", "replay", "resumed game", "changed setting"),
    *("change of rules in mid-shot", "shortest frame", "longest frame"),
    *("match on the ladder", "room joined", "room left"),
)
"""Those that a few minutes can reach."""

ALL_SITUATIONS = (
    *COMMON_SITUATIONS,
    *(f"{what} {where}" for what in _ON_THE_SCREENS for where in _DEVICES),
    *(f"page: {page.value}" for page in Page if page not in _NEEDING_A_NETWORK),
    *(f"{g} on the {t} table" for g in GAMES for t in TABLES if GAMES[g].suits(TABLES[t])),
    *("choice offered", "nomination", "points scored", "computer's shot on the third side"),
    *("ball in each hand", "demonstration", "teleport arc", "world moved", "foul", "rack won"),
    *("game left while the computer thinks", "bowling finished", "Go Fish finished"),
    *("change of table in mid-shot", "shot in a room", "line to the room dropped"),
)


class Coverage:
    """A situation that lasts for many frames counts once."""

    def __init__(self, bar: Bar, client: Client) -> None:
        self.counts = Counter[str]()
        self._bar, self._client, self._player = bar, client, client.player
        self._lasting: set[str] = set()
        self._remember()

    def note(self, frame: InputFrame) -> None:
        """After the game has taken that frame."""
        lasting = {situation for situation, holds in self._states(frame) if holds}
        self.counts.update(lasting - self._lasting)
        self.counts.update(situation for situation, holds in self._changes() if holds)
        self._lasting = lasting
        self._remember()

    @property
    def _where(self) -> str:
        return "in a headset" if self._player.in_headset else "at the desk"

    @property
    def _has_undone(self) -> bool:
        return self._client.line.text == "Undone."

    def _states(self, frame: InputFrame) -> Iterator[tuple[str, object]]:
        bar, player, page = self._player.link.state, self._player, self._client.menu.page
        match, screens = bar.match, self._bar.screens
        stage = self._client.online.state.stage
        left, right = (hand.carry for hand in player.hands)
        yield "shortest frame", frame.seconds == SHORTEST_FRAME
        yield "longest frame", frame.seconds == LONGEST_FRAME
        yield f"{match.rules} game", True
        yield f"{match.rules} on the {match.table.name} table", True
        yield f"menu {self._where}", page
        yield f"page: {page and page.value}", page
        yield f"ball held {self._where}", left or right
        yield "left hand's ball", left
        yield "right hand's ball", right
        yield "ball in each hand", left and right
        yield "coach's advice", bar.coach.advice
        yield "match on the ladder", isinstance(match.scene.opponent, Regular)
        yield "line to the room dropped", stage is OnlineStage.RECONNECTING
        yield "drill", bar.drill
        yield "demonstration", bar.drill and bar.drill.seconds_to_stroke
        yield "replay", player.replay
        yield "undo", self._has_undone
        yield "teleport arc", player.travel.arc
        yield "world moved", player.travel.moves_the_world
        yield "foul", match.ruling.foul
        yield "choice offered", match.turn.choices
        yield "points scored", match.turn.run
        yield "rack won", match.rules.has_referee and match.turn.is_won
        yield "bowling finished", screens.bowling.is_finished
        yield "Go Fish finished", screens.go_fish.is_finished

    def _changes(self) -> Iterator[tuple[str, object]]:
        bar, before, screens = self._player.link.state, self._before, self._bar.screens
        match, shot = bar.match, bar.last_shot
        yield "room joined", bar.guests and not before.guests
        yield "room left", before.guests and not bar.guests
        if bar.guests or before.guests:
            yield "shot in a room", bar.guests and before.guests and shot is not before.last_shot
            return
        if shot and shot is not before.last_shot and isinstance(shot.stroke, StrikeMove):
            is_the_computers = self._player.link.is_waiting
            yield "computer's shot", is_the_computers
            yield "computer's shot on the third side", is_the_computers and match.turn.player == 3
            yield "nomination", isinstance(shot.stroke.call, Nomination)
            yield f"shot {self._where}", not (is_the_computers or bar.drill)
            yield f"shot on the {match.table.name} table", True
        for event in bar.events:
            yield "pot", event.kind is EventKind.POCKET
            yield "ball off the table", event.kind is EventKind.OFF_TABLE
        if bar.games_started != before.games_started:
            was_moving = self._were_balls_moving
            yield "change of rules in mid-shot", was_moving and match.rules != before.match.rules
            yield "change of table in mid-shot", was_moving and match.table != before.match.table
            yield "game left while the computer thinks", before.computer.is_thinking
            yield "resumed game", match.scene.balls and not bar.drill
        elif before.match.countdown is not None and before.match.countdown <= LONGEST_FRAME:
            yield "reset", not (match.turn.is_won or self._has_undone)
        yield "changed setting", self._player.settings != self._settings
        for where in ("", f" {self._where}"):
            yield f"bowling delivery{where}", screens.bowling.roll and not self._roll
            yield f"Go Fish request{where}", self._was_to_ask and not screens.go_fish.is_still

    def _remember(self) -> None:
        bar = self._bar
        self._before, self._settings = self._player.link.state, self._player.settings
        self._were_balls_moving = not bar.table.match.world.is_still
        self._roll, self._was_to_ask = bar.screens.bowling.roll, bar.screens.go_fish.awaits_a_person
