"""The room's end: turns the changes in one member's screens into updates."""

import math
from dataclasses import replace
from typing import cast

from billiards_vr.arcade.cards.seen import NoCards, SeenCards
from billiards_vr.arcade.tenpin.seen import SeenLane
from billiards_vr.bar.members import Member
from billiards_vr.bar.screen_session import ScreenSession
from billiards_vr.bar.state import ScreenState
from billiards_vr.net.screens import forms
from billiards_vr.net.screens.update import (
    LONGEST_ROLL,
    MOST_SOUNDS,
    ScreenName,
    ScreenStatus,
    ScreenUpdate,
)

_SHORTEST_GAP = 0.035  # seconds, between updates that only follow a pointer


class ScreenFeed:
    """It reads only the member's own state, which holds no hidden card."""

    def __init__(self, screens: ScreenSession, member: Member) -> None:
        self._screens, self._member = screens, member
        self._last: tuple[ScreenState, ...] = ()
        self._sent_at = -math.inf

    def take(self, now: float) -> list[ScreenUpdate]:
        """Everything the first time, and then what has changed. Call it after each `advance`."""
        states = self._screens.state_for(self._member)
        if states is self._last:
            return []
        if now - self._sent_at < _SHORTEST_GAP and not any(state.sounds for state in states):
            return []
        before, self._last = self._last or (None,) * len(states), states
        pairs = zip(before, states, strict=True)
        updates = [update for old, new in pairs if (update := self._update(old, new))]
        if updates:
            self._sent_at = now
        return updates

    def _update(self, old: ScreenState | None, new: ScreenState) -> ScreenUpdate | None:
        if new is old:
            return None
        name, status = cast(ScreenName, new.name), _status(new)
        update = ScreenUpdate(
            screen=name,
            is_whole=old is None,
            form=forms.difference(old.form if old else forms.BLANK, new.form),
            status=None if old and _status(old) == status else status,
            sounds=new.sounds[:MOST_SOUNDS] if old and new.sounds is not old.sounds else (),
        )
        if not (old and old.picture == new.picture):
            update = self._with_picture(update, old.picture if old else None, new.picture)
        return None if update == ScreenUpdate(name) else update

    def _with_picture(self, update: ScreenUpdate, old: object, new: object) -> ScreenUpdate:
        if isinstance(new, SeenCards | NoCards):
            return replace(update, cards=new)
        if not isinstance(new, SeenLane):
            raise TypeError("the screens are not online: call set_members first")
        if isinstance(old, SeenLane) and new.aim and replace(old, aim=new.aim) == new:
            return replace(update, aim=new.aim)
        roll = self._screens.bowling.roll
        return replace(update, lane=new, rolled_for=min(roll.seconds, LONGEST_ROLL) if roll else 0)


def _status(state: ScreenState) -> ScreenStatus:
    attendants = tuple((number, name) for number, name in state.attendants)
    return ScreenStatus(state.hints, attendants, state.awaits_a_swing)
