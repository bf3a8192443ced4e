"""Makes each member's updates from the bar."""

import secrets
from collections import deque
from collections.abc import Iterator
from dataclasses import replace

from billiards_vr.bar.bar import Bar
from billiards_vr.bar.last_match import LastMatch
from billiards_vr.bar.members import Member, Seating
from billiards_vr.bar.messages import BallGone, BarMessage, Ruled
from billiards_vr.bar.state import BarState, CoachState
from billiards_vr.match.script import ScriptError
from billiards_vr.model.refusals import Refusal
from billiards_vr.net.messages import (
    GameCopy,
    LastMatchCopy,
    NewRuling,
    News,
    RackReport,
    RoomView,
    ShotLine,
    TableChange,
    Update,
)
from billiards_vr.net.room.store import RoomStore, own_result
from billiards_vr.net.room.table_log import TableLog
from billiards_vr.net.screens import ScreenFeed
from billiards_vr.storage.record.results import GameResult
from billiards_vr.ui.rulings import reason_for_the_result

_RESULTS_KEPT = 8  # for a member whose link drops as a game ends


class SharedFeed:
    """What is the same for every member. A part stays the same object until it changes."""

    def __init__(self, bar: Bar, store: RoomStore) -> None:
        self.bar, self._store = bar, store
        self.log = TableLog(bar.table.match)
        self.view = _view_of(bar.state)
        self.last_match: LastMatchCopy | None = None
        self.rack: RackReport | None = None
        self.saved: GameCopy | None = None
        self.finished: deque[str] = deque(maxlen=_RESULTS_KEPT)
        self._last_match: LastMatch | None = None
        self._is_won = False
        # What the last `gather` found:
        self.changes: list[tuple[TableChange, Member | None]] = []
        self.results: list[tuple[GameResult, Seating]] = []
        self.just_finished: list[str] = []

    def gather(self) -> None:
        self.changes, store = self.log.take(), self._store
        state = self.bar.state
        if (view := _view_of(state)) != self.view:
            self.saved = self.saved if view.games_started == self.view.games_started else None
            self.view = view
        if state.last_match is not self._last_match:
            self._last_match = state.last_match
            self.last_match = state.last_match and _copy_of(state.last_match)
        is_won = state.match.turn.is_won and state.match.rules.has_referee
        if is_won and not self._is_won:
            self.rack = self._report(state)
        self._is_won = is_won
        self.results, store.results = store.results, []
        self.just_finished, store.finished = store.finished, []
        self.finished += filter(None, self.just_finished)
        self.saved, store.saved = store.saved or (None if self.just_finished else self.saved), None

    def _report(self, state: BarState) -> RackReport:
        shots, match, seating = self.bar.table.match.shots.of_the_rack, state.match, state.seating
        return RackReport(
            secrets.token_hex(8),
            tuple(member for member in seating.people if seating.side_of(member)),
            match.scene.names,
            match.rules.name,
            match.scene.seed,
            match.turn,
            reason_for_the_result(match),
            tuple(ShotLine(s.side, s.ruling.foul, s.is_a_pot) for s in shots),
        )


class MemberFeed:
    """It lasts as long as their place does, through any dropped link."""

    def __init__(self, shared_feed: SharedFeed, member: Member) -> None:
        self._shared_feed, self._member = shared_feed, member
        self._results: deque[GameResult] = deque(maxlen=_RESULTS_KEPT)
        self.begin_again()

    def begin_again(self) -> None:
        """For a new link: the next update holds everything."""
        self.handled = self._acknowledged = 0
        self._screens = ScreenFeed(self._shared_feed.bar.screens, self._member)
        self._sent: dict[str, object] = {}
        self._refusals: list[Refusal] = []
        self._is_new, self._needs_the_table = True, False

    def refuse(self, refusal: Refusal | None, has_moved_a_ball: bool) -> None:
        """A guest who has played a move ahead of the room needs the true table again."""
        self._refusals += [refusal] if refusal and refusal not in self._refusals else []
        self._needs_the_table |= has_moved_a_ball

    def take(self, now: float, is_away: bool) -> Update | None:
        """Call it once after each `gather`."""
        shared_feed, member, bar = self._shared_feed, self._member, self._shared_feed.bar
        owned = (own_result(result, seating, member) for result, seating in shared_feed.results)
        results = tuple(filter(None, owned))
        self._results += results
        messages = bar.take_messages(member)
        if is_away:
            return None
        coach = bar.table.coach
        parts = {
            "view": shared_feed.view,
            "coach": coach.state if coach.asker == member else _NO_COACH,
            "last_match": shared_feed.last_match,
            "rack": shared_feed.rack,
            "saved": shared_feed.saved,
        }
        changed = {key: part for key, part in parts.items() if part is not self._sent.get(key)}
        self._sent, table, screens = parts, self._table(), tuple(self._screens.take(now))
        news = (*_as_news(messages), *self._refusals) if messages or self._refusals else ()
        finished = tuple(shared_feed.finished if self._is_new else shared_feed.just_finished)
        results = tuple(self._results) if self._is_new else results
        is_acknowledged, self._acknowledged = self._acknowledged == self.handled, self.handled
        self._refusals, self._is_new, self._needs_the_table = [], False, False
        if is_acknowledged and not any((changed, table, screens, news, finished, results)):
            return None
        update = Update(
            self.handled, table, screens=screens, news=news, results=results, finished=finished
        )
        return replace(update, **changed)  # type: ignore[arg-type]

    def _table(self) -> tuple[TableChange, ...]:
        log = self._shared_feed.log
        if self._is_new:
            return (log.whole(with_the_scene=True),)
        changes = tuple(
            change if mover in (None, self._member) else replace(change, serial=None)
            for change, mover in self._shared_feed.changes
        )
        return (*changes, log.whole(with_the_scene=False)) if self._needs_the_table else changes


_NO_COACH = CoachState()


def _view_of(state: BarState) -> RoomView:
    return RoomView(
        state.guests,
        state.seating,
        dict(state.holders),
        state.computer.is_thinking,
        state.computer.call,
        state.drill,
        state.can_undo,
        state.games_started,
    )


def _copy_of(last: LastMatch) -> LastMatchCopy:
    end = last.end
    scene = replace(end.scene, balls=None, cue_spawn=end.cue_spawn, turn=None)
    return LastMatchCopy(scene, dict(end.places), end.ruling, end.ruling_number, *last[1:])


def _as_news(messages: list[BarMessage]) -> Iterator[News]:
    for message in messages:
        if isinstance(message, Ruled):
            yield NewRuling()
        elif isinstance(message, BallGone):
            yield message.event
        elif not isinstance(message, ScriptError):  # a room plays no scene's moves
            yield message
