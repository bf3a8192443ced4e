"""Works any panel with the hands' lines, whether they come from controllers or the mouse."""

from collections.abc import Hashable, Sequence

from billiards_vr.model.frames import Pulse
from billiards_vr.model.panels import Form, Mount, Widget
from billiards_vr.model.space import Point
from billiards_vr.player.hand import Hand


class Pointing:
    def __init__(self) -> None:
        self.lit: list[Widget | None] = [None, None]
        """The button that each hand is on."""
        self.reach: list[float | None] = [None, None]
        """How far each hand's line runs to the panel."""
        self.places: list[Point | None] = [None, None]
        """Where each line meets the panel's plane, which may be beyond its edge."""

    def update(
        self, form: Form, mount: Mount, hands: Sequence[Hand]
    ) -> tuple[Hashable, int] | None:
        """Returns the action that was pressed, if one was, and by which hand."""
        pressed = None
        for side, hand in enumerate(hands):
            met = mount.meet(hand.input.pose) if hand.input else None
            self.places[side] = met[0] if met else None
            if met and not form.box.contains(met[0]):
                met = None
            button, before = form.button_at(met[0]) if met else None, self.lit[side]
            if button and hand.was_just_pulled:
                pressed, hand.pulse = (button.action, side), Pulse.GRAB
            elif button and not (before and button.box == before.box):
                hand.pulse = Pulse.HOVER
            self.lit[side] = button
            self.reach[side] = met[1] if met else None
        return pressed
