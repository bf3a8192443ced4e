"""The one menu: a panel that opens in front of the player."""

import math

from billiards_vr.controls.frames import ButtonNames
from billiards_vr.controls.panels import Mount, Panel
from billiards_vr.game.pages import Page, panel_for
from billiards_vr.game.pointing import Pointing
from billiards_vr.game.walking import Walker
from billiards_vr.scene.layout import Layout
from billiards_vr.settings.values import Settings
from billiards_vr.space import Pose, Rotation

_FARTHEST, _NEAREST = 1.3, 0.5
_WIDTH = 0.8  # for each metre away, so that it always looks the same size
_STEEPEST = math.radians(15)  # in a headset, where nobody wants to read at their feet


class Menu:
    def __init__(self, walker: Walker, layout: Layout) -> None:
        self.page: Page | None = None
        self.panel: Panel | None = None
        self.pointing = Pointing()
        self._walker = walker
        self._layout = layout
        self._mount = Mount(Pose(), 1.0)  # relative to the spot, so it moves with the player

    @property
    def mount(self) -> Mount:
        return Mount(self._walker.spot.place(self._mount.pose), self._mount.width)

    def open(self, page: Page, in_headset: bool) -> None:
        self.page, self.pointing = page, Pointing()
        head = self._walker.tracked_head
        pitch = math.asin(max(-1.0, min(1.0, head.forward.z)))
        if in_headset:
            pitch = max(-_STEEPEST, min(_STEEPEST, pitch))
        gaze = Pose(head.position, Rotation.facing(head.heading, pitch))
        clear = self._layout.clear_distance(self._walker.spot.place(gaze))
        distance = max(_NEAREST, min(_FARTHEST, 0.8 * clear))
        centre = gaze.position + gaze.forward * distance
        self._mount = Mount(Pose(centre, gaze.rotation), _WIDTH * distance)

    def close(self) -> None:
        self.page = self.panel = None

    def refresh(
        self, settings: Settings, controller: ButtonNames | None, is_under_way: bool
    ) -> None:
        self.panel = self.page and panel_for(self.page, settings, controller, is_under_way)
