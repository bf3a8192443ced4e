"""Asks the bar to hurry, while the player holds the key for it, or a trigger."""

from collections.abc import Sequence

from billiards_vr.bar.hurry import can_hurry_the_table
from billiards_vr.bar.link import Link
from billiards_vr.bar.requests import Hurry
from billiards_vr.model.frames import InputFrame, Tracking
from billiards_vr.player.hand import Hand

_LONGER_THAN_A_PRESS = 0.3  # seconds


class Hurrying:
    def __init__(self, link: Link) -> None:
        self._link = link
        self._asked = Hurry()
        self._held: dict[int, float] = {}  # the seconds, by hand

    @property
    def is_possible(self) -> bool:
        """Whether the player is waiting for something that can be hurried."""
        state = self._link.state
        if screen := state.screen_of(self._link.member):
            return screen.can_be_hurried
        return not state.is_online and can_hurry_the_table(state.match, state.seating, state.drill)

    def update(self, frame: InputFrame, hands: Sequence[Hand], is_playing: bool) -> None:
        is_wanted = frame.aim.is_hurrying
        if frame.tracking is not Tracking.NONE:
            is_wanted = self._is_a_trigger_held(hands, frame.seconds)
        if not (is_wanted or self._asked.table or self._asked.screen):
            return
        is_wanted &= is_playing
        is_at_a_screen = self._link.state.screen_of(self._link.member) is not None
        wanted = Hurry(is_wanted and not is_at_a_screen, is_wanted and is_at_a_screen)
        if wanted != self._asked:
            self._asked = wanted
            self._link.submit(wanted)

    def _is_a_trigger_held(self, hands: Sequence[Hand], seconds: float) -> bool:
        """Only a pull during the wait counts, and not the one that played the shot."""
        if not (self._held or hands[0].was_just_pulled or hands[1].was_just_pulled):
            return False
        self._held = {
            side: self._held.get(side, 0.0) + seconds
            for side, hand in enumerate(hands)
            if (hand.was_just_pulled or (side in self._held and hand.is_pulled))
            and not hand.carry
            and self.is_possible
        }
        return any(held > _LONGER_THAN_A_PRESS for held in self._held.values())
