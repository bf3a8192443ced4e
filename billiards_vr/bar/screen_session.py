"""Runs the two wall screens, and keeps track of who stands at each.

Online, each member has a state of their own, whose pictures are descriptions. `net.screens` sends
those, and makes the pictures from them on each member's machine.
"""

import hashlib
from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from billiards_vr.arcade.cards.screen import GoFishScreen
from billiards_vr.arcade.results import screen_result
from billiards_vr.arcade.screen import Screen
from billiards_vr.arcade.tenpin.screen import BowlingScreen
from billiards_vr.bar.hurry import HURRIED_PACE
from billiards_vr.bar.members import Member
from billiards_vr.bar.requests import (
    Drag,
    HoldTheBowlingBall,
    Hover,
    Press,
    PressKeys,
    RenameSeat,
    ScreenRequest,
    StepBack,
    StepUp,
    Swing,
)
from billiards_vr.bar.state import ScreenState
from billiards_vr.model.refusals import Cause, Refusal
from billiards_vr.model.sounds import Sound
from billiards_vr.storage.record.results import new_id
from billiards_vr.storage.saves import SaveStore


@dataclass
class _Attendance:
    screen: Screen
    has_controllers: bool
    pressed: Hashable | None = None
    hovered: tuple[Hashable, ...] = ()


_ONLOOKER = Member(0, "")  # who sees what any onlooker would
_TurnRequest = Drag | PressKeys | HoldTheBowlingBall | Swing


class ScreenSession:
    def __init__(self, names: Sequence[str], seed: int, saves: SaveStore | None) -> None:
        self.bowling, self.go_fish = BowlingScreen(names, seed), GoFishScreen(names, seed)
        self._screens: dict[str, Screen] = {s.name: s for s in (self.bowling, self.go_fish)}
        self._attendance: dict[Member, _Attendance] = {}
        self._saves = saves
        self._saved = dict.fromkeys(self._screens.values(), 0)  # each one's revision
        self._ids: dict[tuple[Screen, int], str] = {}  # of each one's games, by their numbers
        self._sounds: dict[Screen, tuple[tuple[Sound, float], ...]] = {}
        self._state: tuple[ScreenState, ...] | None = None
        self._unchanged: dict[Screen, ScreenState] = {}  # those of its parts that still hold
        self._is_idle = False  # whether time would change neither, until a request
        self._member_names: frozenset[str] | None = None  # the members' names, online
        self._states: dict[Member, tuple[ScreenState, ...]] = {}
        self._stale: dict[Member, set[Screen]] = {}
        self._changes_seen = dict.fromkeys(self._screens.values(), 0)  # that `_stale` has heard of
        for screen in self._screens.values():
            if saves:
                saves.open_screen_game(screen.name, partial(self._resume, screen))

    @property
    def state(self) -> tuple[ScreenState, ...]:
        """Both screens. Online, they are as an onlooker with no seat would see them."""
        if self._member_names is not None:
            return self.state_for(_ONLOOKER)
        if self._state is None:
            for screen in self._screens.values():
                if screen not in self._unchanged:
                    self._unchanged[screen] = self._state_of(screen)
            self._state = self._unchanged[self.bowling], self._unchanged[self.go_fish]
        return self._state

    def set_members(self, members: Sequence[Member]) -> None:
        """Say who is in the online room. Their names must differ."""
        self._member_names = frozenset(member.name for member in members)
        self._states, self._stale, self._is_idle = {}, {}, False
        for member in self._attendance.keys() - members:
            self._step_back(member)
        for screen in self._screens.values():
            self._note_attendants(screen)

    def state_for(self, member: Member) -> tuple[ScreenState, ...]:
        """Both screens, as one member sees them. It is the same object until one changes."""
        if self._member_names is None:
            return self.state
        for screen, changes in self._changes_seen.items():
            if screen.changes != changes:
                self._changes_seen[screen] = screen.changes
                for stale in self._stale.values():
                    stale.add(screen)
        if (old := self._states.get(member)) is None:
            self._states[member] = tuple(self._seen_by(member, s) for s in self._changes_seen)
            self._stale[member] = set()
        elif stale := self._stale[member]:
            pairs = zip(self._changes_seen, old, strict=True)
            new = tuple(self._seen_by(member, s) if s in stale else state for s, state in pairs)
            self._states[member] = old if new == old else new
            stale.clear()
        return self._states[member]

    def handle(self, member: Member, request: ScreenRequest) -> Refusal | None:
        """The request must be one that `rights` allows."""
        self._state, self._unchanged, self._is_idle = None, {}, False
        if isinstance(request, StepUp | StepBack):
            self._step_back(member)
            if isinstance(request, StepUp):
                self._step_up(member, self._screens[request.screen], request.has_controllers)
            return None
        attendance = self._attendance[member]
        screen = attendance.screen
        if screen.audience and not self._is_offered(member, screen, request):
            return _refusal_of(request)
        match request:
            case Press(button, place):
                attendance.pressed = button
                screen.press(button, place, member.name)
            case Drag(place) if attendance.pressed:
                screen.drag(attendance.pressed, place)
            case Hover(buttons):
                attendance.hovered = buttons
                self._stale.get(member, set()).add(screen)
            case PressKeys(aim, is_shot):
                screen.read_keys(aim, is_shot)
            case RenameSeat(seat, name):
                screen.rename(seat, name)
            case HoldTheBowlingBall(is_held) if screen is self.bowling:
                self.bowling.hold_the_ball(is_held)
            case Swing(velocity, spin) if not self.bowling.swing(velocity, spin):
                return Refusal(Cause.NO_SWING)
        self._hover(screen)
        self.save()
        return None

    def is_attended_by(self, member: Member) -> bool:
        return member in self._attendance

    def advance(self, seconds: float, hurrying: Collection[Member] = ()) -> bool:
        """`seconds` is 0 while the screens are paused. Returns whether `state` may have changed."""
        if self._is_idle:
            return False
        self._is_idle = self._member_names is None
        if self._sounds:
            for stale in self._stale.values():
                stale.update(self._sounds)
            self._sounds, self._state, self._unchanged = {}, None, {}
        for screen in self._screens.values():
            if screen.audience:
                screen.count_absence(seconds)
            if screen.is_idle:
                continue
            self._is_idle = False
            if seconds:
                screen.advance(seconds)
                if (
                    hurrying
                    and screen.is_attended
                    and self._attendants_of(screen).keys() <= {*hurrying}
                ):
                    _hurry(screen, seconds)
                self._hover(screen)
            if screen.new_sounds:
                self._sounds[screen], screen.new_sounds = tuple(screen.new_sounds), []
                for stale in self._stale.values():
                    stale.add(screen)
            self._state = None
            self._unchanged.pop(screen, None)
            self.save()
        return True

    def save(self) -> None:
        for screen, revision in self._saved.items():
            if self._saves and screen.revision != revision:
                self._saved[screen] = screen.revision
                game_id = self._ids.setdefault((screen, screen.games_started), new_id())
                tables, result = screen.saved() | {"id": game_id}, screen_result(screen, game_id)
                self._saves.keep_screen_game(screen.name, tables, result)

    def _resume(self, screen: Screen, tables: dict[str, Any], source: str) -> None:
        screen.resume(tables, source)
        # Version 0.1 gave a game no id, and every window must make up the same one.
        made_up = hashlib.sha256(ascii(tables).encode()).hexdigest()[:24]
        self._ids[screen, 0] = tables.get("id") or made_up

    def _attendants_of(self, screen: Screen) -> dict[Member, _Attendance]:
        return {member: at for member, at in self._attendance.items() if at.screen is screen}

    def _step_up(self, member: Member, screen: Screen, has_controllers: bool) -> None:
        if not screen.is_attended:
            screen.attend(True)
        self._attendance[member] = _Attendance(screen, has_controllers)
        self._note_attendants(screen)

    def _step_back(self, member: Member) -> None:
        if attendance := self._attendance.pop(member, None):
            if not self._attendants_of(attendance.screen):
                attendance.screen.attend(False)
            self._note_attendants(attendance.screen)

    def _note_attendants(self, screen: Screen) -> None:
        attending = {
            member.name: at.has_controllers for member, at in self._attendants_of(screen).items()
        }
        screen.is_swung_at = any(attending.values())
        if self._member_names is not None:
            screen.set_audience(self._member_names, attending)
        screen.mark_changed()

    def _hover(self, screen: Screen) -> None:
        if screen.is_attended and not screen.audience:
            screen.hover(
                [button for at in self._attendants_of(screen).values() for button in at.hovered]
            )

    def _is_offered(self, member: Member, screen: Screen, request: ScreenRequest) -> bool:
        """Online: whether this member may ask that. Another at the same screen might not."""
        if isinstance(request, Press):
            [form] = (state.form for state in self.state_for(member) if state.name == screen.name)
            return any(widget.action == request.button for widget in form.widgets)
        if isinstance(request, _TurnRequest):
            return screen.is_turn_of(member.name)
        return isinstance(request, Hover)

    def _seen_by(self, member: Member, screen: Screen) -> ScreenState:
        attendance, is_up = self._attendance.get(member), screen.is_turn_of(member.name)
        return ScreenState(
            name=screen.name,
            pastime=screen.pastime,
            form=screen.form_for(member.name),
            picture=screen.seen_by(member.name, attendance.hovered if attendance else ()),
            hints=screen.hints if is_up else (),
            attendants=tuple(self._attendants_of(screen)),
            seat_names=None,
            awaits_a_swing=is_up and screen is self.bowling,
            sounds=self._sounds.get(screen, ()),
            rumble=0.0,
            can_be_hurried=False,
        )

    def _state_of(self, screen: Screen) -> ScreenState:
        is_bowling = screen is self.bowling
        return ScreenState(
            name=screen.name,
            pastime=screen.pastime,
            form=screen.form,
            picture=screen.picture,
            hints=screen.hints,
            attendants=tuple(self._attendants_of(screen)),
            seat_names=tuple(seat.name for seat in screen.draft) if screen.draft else None,
            awaits_a_swing=is_bowling and self.bowling.awaits_a_person,
            sounds=self._sounds.get(screen, ()),
            rumble=self.bowling.rumble if is_bowling else 0.0,
            can_be_hurried=screen.can_be_hurried,
        )


def _refusal_of(request: ScreenRequest) -> Refusal | None:
    """Keys and drags that come out of turn are ignored, as they are offline."""
    if isinstance(request, Press | RenameSeat):
        return Refusal(Cause.NO_SUCH_BUTTON)
    return Refusal(Cause.NOT_YOUR_TURN) if isinstance(request, Swing) else None


def _hurry(screen: Screen, seconds: float) -> None:
    for _ in range(HURRIED_PACE - 1):
        if screen.can_be_hurried:
            screen.advance(seconds)
