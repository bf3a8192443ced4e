"""A room's bar, as one guest has it. It opens no socket: it is handed updates, and its time."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from billiards_vr.bar import rights
from billiards_vr.bar.last_match import LastMatch
from billiards_vr.bar.limits import bad_value
from billiards_vr.bar.link import Link
from billiards_vr.bar.members import Member, Seating
from billiards_vr.bar.messages import BallGone, BarMessage, Ruled
from billiards_vr.bar.requests import (
    Bring,
    Drag,
    Forget,
    Hold,
    Hurry,
    Pause,
    Request,
    Resume,
    StandAt,
    TableCommand,
)
from billiards_vr.bar.state import BarState, CoachState, ComputerState
from billiards_vr.match.state import MatchState
from billiards_vr.model.events import Event
from billiards_vr.model.moves import PickMove, WaitMove
from billiards_vr.model.presence import CarriedBall
from billiards_vr.model.refusals import Cause, Refusal
from billiards_vr.net.guest.saves import GuestSaves
from billiards_vr.net.guest.table import TableMirror
from billiards_vr.net.guest.update_checker import UpdateChecker
from billiards_vr.net.messages import (
    Ask,
    BallMove,
    GameCopy,
    LastMatchCopy,
    NewRuling,
    News,
    RackReport,
    RoomRequest,
    RoomView,
    Update,
)
from billiards_vr.net.screens import ScreenMirror
from billiards_vr.storage.saves import SaveStore

# In seconds
_STROKE_DELAY = 0.08  # another's stroke waits for their figure, which is drawn this late
_LONGEST_WAIT = 0.5  # for these balls to stop, once the room's have
_DRAG_EVERY = 0.05

_EMPTY = RoomView((), Seating(), {}, False, None, None, False, 0)


class RemoteBar(Link):
    """`submit` checks a request against what is known here. The room has the last word."""

    def __init__(
        self, member: Member, send: Callable[[Ask], None], saves: SaveStore | None
    ) -> None:
        self.member, self._send = member, send
        self.is_connected = False
        self.table = TableMirror()
        self.rack: RackReport | None = None
        self._screens, self._saves = ScreenMirror(member), GuestSaves(saves)
        self._view, self._coach, self._checker = _EMPTY, CoachState(), UpdateChecker()
        self._last_match: LastMatch | None = None
        self._updates: deque[tuple[float, Update]] = deque()  # each with when it came
        self._messages: list[BarMessage] = []
        self._events: tuple[Event, ...] = ()
        self._drag: Drag | None = None
        self._carried: Mapping[int, Iterable[CarriedBall]] = {}
        self._time = self._next_drag = 0.0
        self._serial = self._handled = 0
        self._state, self._is_stale = self._gather(), False

    def close(self) -> None:
        self.table.close()
        self._screens.close()

    @property
    def state(self) -> BarState:
        if self._is_stale:
            state, self._is_stale = self._gather(), False
            if state != self._state:
                self._state = state
        return self._state

    @property
    def is_up_to_date(self) -> bool:
        """Whether the room has dealt with every request, and every update has been taken."""
        return self.is_connected and self._handled >= self._serial and not self._updates

    def take_messages(self) -> list[BarMessage]:
        messages, self._messages = self._messages, []
        return messages

    def submit(self, request: Request) -> Refusal | None:
        if isinstance(request, Pause | Hurry | WaitMove | StandAt):  # a room keeps its own time
            return None
        if value := bad_value(request, self.table.match.scene.table):
            return Refusal(Cause.BAD_VALUE, value=value)
        if isinstance(request, BallMove):
            self.table.match.finish_tick()
            self._is_stale = True
        if refusal := rights.refusal(self.state, self.member, request):
            return refusal
        self._is_stale = True
        if isinstance(request, Hold):
            self.table.carry(CarriedBall(request.ball, request.at, request.turn))
        elif isinstance(request, Forget):
            self._saves.forget(request.name)
        elif request is TableCommand.EXPORT:
            self._saves.export(self.table.match.snapshot())
        elif isinstance(request, Drag):
            self._drag = request
        elif not self.is_connected:
            return Refusal(Cause.NOT_CONNECTED)
        elif isinstance(request, Resume):
            self._ask(self._saves.copy_of(request.name))
        else:
            self._ask(
                GameCopy(request.scene, request.sheet) if isinstance(request, Bring) else request
            )
        return None

    def lose_the_link(self) -> None:
        self.is_connected = False

    def begin_again(self, member: Member) -> None:
        """On a new link, whose first update holds everything."""
        while self._updates:
            self._apply(self._updates.popleft()[1])
        if member != self.member:
            self._screens.close()
            self._screens = ScreenMirror(member)
        self.member, self.is_connected, self._handled = member, False, self._serial
        self.table.forget_own_moves()
        self._saves.begin_again()

    def receive(self, update: Update) -> None:
        """Raises UserError if it does not fit the game that it is of."""
        self._checker.check(update, self.member)
        self._saves.follow(update)
        self._updates.append((self._time, update))
        self._is_stale = True
        if not self.is_connected:
            self.is_connected = True
            self._apply(self._updates.pop()[1])

    def show_others_balls(self, carried: Mapping[int, Iterable[CarriedBall]]) -> None:
        if not (carried or self._carried):
            return
        self._carried = carried
        seating, side = self._view.seating, self.table.match.state.turn.player
        members = (*seating.people, *filter(None, seating.sides)) if carried else ()
        placers = [member.number for member in members if seating.may_play(member, side)]
        self.table.show_others_balls(carried, placers)
        self._is_stale = True

    def advance(self, seconds: float) -> None:
        self._time += seconds
        if self._drag and self._time >= self._next_drag:
            self._send_the_drag()
        while self._updates and self._is_due(*self._updates[0]):
            self._apply(self._updates.popleft()[1])
        match = self.table.match
        self._is_stale |= bool(self._events) or not match.is_idle
        self.table.live.advance(seconds)
        self._screens.advance(seconds)
        self._events = tuple(match.take_events())
        self._is_stale |= bool(self._events) or self._screens.state is not self._state.screens

    def _ask(self, request: RoomRequest) -> None:
        self._send_the_drag()
        self._serial += 1
        ruling = self.table.match.state.ruling_number
        self._send(Ask(self._serial, self._view.games_started, ruling, request))
        if isinstance(request, BallMove):
            self.table.play_ahead(request, self._serial, self.member)

    def _send_the_drag(self) -> None:
        drag, self._drag = self._drag, None
        if drag and self.is_connected:
            self._next_drag = self._time + _DRAG_EVERY
            self._ask(drag)

    def _is_due(self, came: float, update: Update) -> bool:
        """Another's move waits for their figure, and a shot's end for these balls to stop."""
        if not update.table:
            return True
        first, waited = update.table[0], self._time - came
        is_an_end = first.balls and first.balls.is_at_rest and not first.scene
        if is_an_end and not (self.table.match.world.at_rest or self.table.is_ahead):
            return waited > _LONGEST_WAIT
        moves = [change.move for change in update.table if change.move and not change.serial]
        return waited >= _STROKE_DELAY or all(isinstance(move, PickMove) for move in moves)

    def _apply(self, update: Update) -> None:
        self.table.follow(update)
        self._handled = max(self._handled, update.handled)
        self._view, self._coach = update.view or self._view, update.coach or self._coach
        self.rack = update.rack or self.rack
        self.table.hand_out(self._view.holders, self.member)
        if update.last_match:
            self._last_match = _last_match(update.last_match, self._last_match)
        for screen in update.screens:
            self._screens.apply(screen)
        self._messages += map(self._as_a_message, update.news)
        self._is_stale = True

    def _as_a_message(self, news: News) -> BarMessage:
        match = self.table.match.state
        if isinstance(news, NewRuling):
            return Ruled(match, is_scripted=False)
        return BallGone(news, match) if isinstance(news, Event) else news

    def _gather(self) -> BarState:
        table, view = self.table, self._view
        state, trajectory = table.match.state, table.match.trajectory
        return BarState(
            match=state,
            balls=table.poses(),
            events=self._events,
            seating=view.seating,
            holders=table.held_balls.holders,
            last_shot=trajectory.start if trajectory else None,
            trajectory=trajectory if state.is_at_rest else None,
            computer=ComputerState(view.is_thinking, call=view.call),
            coach=self._coach,
            drill=view.drill,
            can_undo=view.can_undo,
            games_started=view.games_started,
            saved_games=self._saves.others,
            is_unsaved=False,
            screens=self._screens.state,
            last_match=self._last_match,
            guests=view.guests,
        )


def _last_match(copy: LastMatchCopy, before: LastMatch | None) -> LastMatch:
    """Its `end` stays the same object, since the result card is shown once for each."""
    scene = replace(copy.game, balls=copy.balls)
    end = replace(MatchState.of_a_snapshot(scene, copy.ruling), ruling_number=copy.ruling_number)
    if before and (before.end.ruling_number, before.end.scene) == (end.ruling_number, end.scene):
        end = before.end
    return LastMatch(
        end,
        copy.sides,
        copy.is_scripted,
        copy.is_assisted,
        copy.shots,
        copy.gone_over,
        copy.costliest,
        copy.trouble,
    )
