"""The bar: one table and two screens, and the only way to change them."""

import secrets
from itertools import count
from typing import Self

from billiards_vr.bar import rights
from billiards_vr.bar.drill import drill_result
from billiards_vr.bar.hurry import HURRIED_PACE, can_hurry_the_table
from billiards_vr.bar.limits import bad_value
from billiards_vr.bar.link import Link
from billiards_vr.bar.members import SCRIPT, Guest, Member
from billiards_vr.bar.messages import BarMessage, DrillTried, GuestChange, GuestNews, Said
from billiards_vr.bar.requests import (
    Hold,
    Hurry,
    Pause,
    Request,
    Say,
    ScreenRequest,
    SeatRequest,
    StandAt,
    StepBack,
    TableCommand,
)
from billiards_vr.bar.screen_session import ScreenSession
from billiards_vr.bar.state import BarState
from billiards_vr.bar.table_session import TableSession
from billiards_vr.model.moves import StrikeMove
from billiards_vr.model.players import NAMELESS, Names
from billiards_vr.model.refusals import Cause, Refusal
from billiards_vr.storage.record.results import Assist
from billiards_vr.storage.saves import SaveStore
from billiards_vr.storage.scenes.scene import Scene


class Bar:
    """The table, the screens and their members. It is given its time and its seed.

    With no `saves`, nothing is saved or recorded. `names` are the players that the screens first
    offer. Online, the screens use a secret seed, so that no guest can work out the deal.
    """

    def __init__(
        self,
        scene: Scene,
        saves: SaveStore | None = None,
        names: Names = NAMELESS,
        is_online: bool = False,
    ) -> None:
        self._inboxes: dict[Member, list[BarMessage]] = {}
        self._pauses: dict[Member, Pause] = {}
        self._pause = Pause()  # only what every member has paused
        self._hurries: dict[Member, Hurry] = {}
        self._numbers, self._saves = count(1), saves
        self.table = TableSession(scene, saves, self.submit, self._post, is_online)
        self.screens = ScreenSession(
            names, secrets.randbits(128) if is_online else scene.seed, saves
        )
        self._guests: dict[Member, Guest] = {}
        self._guest_list: tuple[Guest, ...] = ()
        self._state, self._is_stale = self._build_state(), False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.table.close()

    def join(self, name: str) -> Link:
        """Add a person who is on this machine."""
        self._add_member(member := Member(next(self._numbers), name))
        return _LocalLink(self, member)

    def admit(self, guest: Guest) -> None:
        """Online: add a guest, or note that their link has dropped or come back."""
        member = guest.member
        change = GuestChange.RETURNED if member in self._guests else GuestChange.ARRIVED
        self._post(GuestNews(member, GuestChange.DROPPED if guest.is_away else change))
        if member not in self._guests:
            self._add_member(member)
        elif guest.is_away:
            self._step_away(member)
            self.table.return_held_balls(member)
        self._guests[member] = guest
        self._update_guest_list()

    def leave(self, member: Member, how: GuestChange = GuestChange.LEFT) -> None:
        """Remove a member. A ball in their hand goes back, and their side is freed."""
        if self._pauses.pop(member, None):
            self._step_away(member)
            self.table.remove_member(member)
            del self._inboxes[member]
            self._combine_pauses()
            self._is_stale = True
        if self._guests.pop(member, None):
            self._update_guest_list()
            self._post(GuestNews(member, how))

    @property
    def state(self) -> BarState:
        if self._is_stale:
            state, self._is_stale = self._build_state(), False
            if state != self._state:
                self._state = state
        return self._state

    def submit(self, member: Member, request: Request) -> Refusal | None:
        """Carry out a request, or say why not. One that is refused changes nothing."""
        if value := bad_value(request, self.table.match.scene.table):
            return Refusal(Cause.BAD_VALUE, value=value)
        if not isinstance(request, Hold | StandAt | ScreenRequest | Pause | Hurry | Say):
            self.table.match.finish_tick()  # so that the state is the one that it would act on
            self._is_stale = True
        state = self.state
        if self._guests and isinstance(request, ScreenRequest) and member in self._guests:
            state = state._replace(screens=self.screens.state_for(member))
        if refusal := rights.refusal(state, member, request):
            return refusal
        try:
            if isinstance(request, Pause):
                self._pauses[member] = request
                self._combine_pauses()
            elif isinstance(request, Hurry):
                self._hurries[member] = request
            elif isinstance(request, ScreenRequest):
                return self.screens.handle(member, request)
            elif isinstance(request, SeatRequest):
                self.table.handle_seat_request(member, request)
            elif isinstance(request, Say):
                self._post(Said(member, request.phrase))
            else:
                self._note_assists(member, request)
                self.table.handle(member, request)
            return None
        finally:
            self._is_stale = True

    def take_messages(self, member: Member) -> list[BarMessage]:
        """What this member has been told since the last call."""
        if messages := self._inboxes.get(member):
            self._inboxes[member] = []
        return messages or []

    def advance(self, seconds: float) -> None:
        """Let a frame's time pass."""
        table, screens, was_idle = self.table, self.screens, self.table.is_idle
        table.advance(None if self._pause.table else seconds)
        hurrying = []
        if self._hurries:
            hurrying = [member for member, hurry in self._hurries.items() if hurry.screen]
            if any(hurry.table for hurry in self._hurries.values()):
                self._hurry_the_table(seconds)
        have_moved = screens.advance(0.0 if self._pause.screens else seconds, hurrying)
        if not was_idle or self._is_unsaved != self._state.is_unsaved:
            self._is_stale = True
        elif have_moved and not self._is_stale and screens.state != self._state.screens:
            self._state = self._state._replace(screens=screens.state)
        if asker := table.coach.asker:
            is_refused = rights.refusal(self.state, asker, TableCommand.ASK_THE_COACH)
            table.coach.update(may_advise=not is_refused)
            self._is_stale = True

    def finish_scene(self) -> None:
        """Play the scene's moves out at once. Raises ScriptError if one cannot be made."""
        self.table.live.finish_script()
        self._is_stale = True

    def _add_member(self, member: Member) -> None:
        self._inboxes[member], self._pauses[member] = self.table.add_member(member), Pause()
        self._combine_pauses()
        self._is_stale = True

    def _combine_pauses(self) -> None:
        pauses = self._pauses.values() or (Pause(),)
        self._pause = Pause(all(p.table for p in pauses), all(p.screens for p in pauses))

    def _step_away(self, member: Member) -> None:
        self.screens.handle(member, StepBack())
        self._hurries.pop(member, None)

    def _update_guest_list(self) -> None:
        self._guest_list, self._is_stale = tuple(self._guests.values()), True
        self.screens.set_members(tuple(self._guests))

    def _hurry_the_table(self, seconds: float) -> None:
        """Run extra frames, if everyone who is watching the table has asked to hurry it."""
        table, watching = (
            self.table,
            [
                member
                for member, pause in self._pauses.items()
                if not (pause.table or self.screens.is_attended_by(member))
            ],
        )
        if not (watching and all(self._hurries.get(member, Hurry()).table for member in watching)):
            return
        events = table.events
        for _ in range(HURRIED_PACE - 1):
            drill = table.drill.state if table.drill else None
            # Physics that is behind has had this frame's work already.
            if table.live.lag or not can_hurry_the_table(table.match.state, table.seating, drill):
                break
            table.advance(seconds)
            events += table.events
        table.events = events

    def _note_assists(self, member: Member, request: Request) -> None:
        """Call it before the request is carried out, so that the next save has the mark."""
        scorer, drill = self.table.autosave.scorer, self.table.drill
        if drill and isinstance(request, StrikeMove):
            drill.note_shooter(None if member == SCRIPT else member.name)
        if member == SCRIPT:
            scorer.note_script()
        elif request is TableCommand.UNDO:
            scorer.note_assist(Assist.UNDO)
        elif request is TableCommand.ASK_THE_COACH:
            scorer.note_assist(Assist.COACH)
            if drill:
                drill.note_coach()

    def _post(self, message: BarMessage) -> None:
        if self._saves and isinstance(message, DrillTried) and (result := drill_result(message)):
            self._saves.keep_result(result)
        for inbox in self._inboxes.values():
            inbox.append(message)

    @property
    def _is_unsaved(self) -> bool:
        """It is checked in every frame, since a write on the thread can fail at any time."""
        return not self.table.drill and self.table.autosave.would_lose_play

    def _build_state(self) -> BarState:
        table = self.table
        match, state = table.match, table.match.state
        return BarState(
            match=state,
            balls=table.poses(),
            events=table.events,
            seating=table.seating,
            holders=table.held_balls.holders,
            last_shot=match.trajectory.start if match.trajectory else None,
            trajectory=match.trajectory if state.is_at_rest else None,
            computer=table.computer.state,
            coach=table.coach.state,
            drill=table.drill.state if table.drill else None,
            can_undo=match.history.can_undo,
            games_started=table.games_started,
            saved_games=table.autosave.others,
            is_unsaved=self._is_unsaved,
            screens=self.screens.state,
            last_match=table.debrief.state if table.debrief else None,
            guests=self._guest_list,
        )


class _LocalLink(Link):
    def __init__(self, bar: Bar, member: Member) -> None:
        self._bar, self.member = bar, member

    @property
    def state(self) -> BarState:
        return self._bar.state

    def submit(self, request: Request) -> Refusal | None:
        return self._bar.submit(self.member, request)

    def take_messages(self) -> list[BarMessage]:
        return self._bar.take_messages(self.member)
