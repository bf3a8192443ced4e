"""Works any panel with the hands' lines, whether they come from controllers or the mouse."""

from collections.abc import Hashable, Sequence

from billiards_vr.controls.frames import Pulse
from billiards_vr.controls.panels import Box, Mount, Panel
from billiards_vr.game.hand import Hand


class Pointing:
    def __init__(self) -> None:
        self.lit: list[Box | None] = [None, None]
        """The button that each hand is on."""
        self.reach: list[float | None] = [None, None]
        """How far each hand's line runs to the panel."""

    def update(
        self, panel: Panel, mount: Mount, hands: Sequence[Hand]
    ) -> tuple[Hashable, int] | None:
        """Returns the action that was pressed, if one was, and by which hand."""
        pressed = None
        for side, hand in enumerate(hands):
            met = hand.input and mount.meet(hand.input.pose)
            if met and not panel.box.contains(met[0]):
                met = None
            button = met and panel.button_at(met[0])
            if button and hand.was_just_pulled:
                pressed, hand.pulse = (button[0].action, side), Pulse.GRAB
            elif button and button[1] != self.lit[side]:
                hand.pulse = Pulse.HOVER
            self.lit[side] = button[1] if button else None
            self.reach[side] = met[1] if met else None
        return pressed
