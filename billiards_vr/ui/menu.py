"""The one menu: a panel that opens in front of the player."""

import math

from billiards_vr.arcade.seats import NameSeat
from billiards_vr.model.bindings import KeyAction
from billiards_vr.model.panels import Box, Mount, Panel
from billiards_vr.model.space import Pose, Rotation, Vec3
from billiards_vr.model.viewpoint import USUAL_SPREAD, Viewpoint
from billiards_vr.player.pointing import Pointing
from billiards_vr.player.walking import Walker
from billiards_vr.rules.games import usual_game
from billiards_vr.storage.record.summary import RecordSummary
from billiards_vr.storage.settings.values import POOL_TABLES
from billiards_vr.ui.actions import Confirm, Page, Rename
from billiards_vr.ui.ladder import Ladder
from billiards_vr.ui.mounts import FARTHEST, WIDTH, is_clear, pitch_of, search, straight_ahead
from billiards_vr.ui.online_menu import OnlineMenu
from billiards_vr.ui.subjects import table_top

_NEAREST = 0.5
_STEEPEST = math.radians(15)  # in a headset, where nobody wants to read at their feet
_LOW_PAGES = (Page.CALL, Page.CHOICE)  # they leave the table in view


class Menu:
    def __init__(self, walker: Walker) -> None:
        self.page: Page | None = None
        self.panel: Panel | None = None
        self.pointing = Pointing()
        self.camera: Viewpoint | None = None
        """The desktop's, while it is not at the player's head. The panel stays in front of it."""
        self.offers_the_headset = self.asks_for_the_headset = self.asks_to_quit = False
        self.lowered_to: str | None = None
        """The quality in words, while late frames keep it below what the settings ask."""
        self.record: RecordSummary | str | None = None
        """The player's record, or why it cannot be read. None while it is being opened."""
        self.ladder = Ladder()
        self.online = OnlineMenu()
        # What the player has chosen or typed so far.
        self.rules = usual_game(walker.layout.table)
        in_the_room = walker.layout.table.name
        self.table = in_the_room if in_the_room in POOL_TABLES else None
        """For the next game of pool: at first the room's. None means the one in the settings."""
        self.naming: Rename | NameSeat = Rename(1)
        self.old_name = self.draft = ""
        self.rebinding, self.key_note = KeyAction.SHOOT, ""
        self.list_page = 0
        self.question = Confirm("", Page.MAIN)
        self.asked_on = Page.MAIN
        self._walker = walker
        self._mount = Mount(Pose(), 1.0)  # relative to the spot, so it moves with the player
        self._opened_from: Pose | None = None  # the gaze in a headset, also relative to the spot
        self._checked: object = None

    @property
    def mount(self) -> Mount:
        spot = self._walker.spot
        if not (camera := self.camera):
            if self._opened_from and self.panel:
                self._keep_clear(spot.place(self._opened_from), self.panel.form.box)
            return self._mount.carried_by(spot)
        zoom = min(seen / usual for seen, usual in zip(camera.spread, USUAL_SPREAD, strict=True))
        width, drop = WIDTH * zoom, 0.0
        if self.panel and self.page in _LOW_PAGES:
            drop = 0.85 * camera.spread[1] - self.panel.box.top * width
        return Mount(camera.eye.place(Pose(Vec3(1.0, 0.0, -drop))), width)

    def _keep_clear(self, gaze: Pose, box: Box) -> None:
        """It stays put unless a taller page, or moving the player, puts it into something."""
        spot, layout = self._walker.spot, self._walker.layout
        if (case := (spot, layout, box, self.page)) == self._checked:
            return
        was_placed, self._checked = self._checked is not None, case
        subjects = [table_top(layout)] if self.page in _LOW_PAGES else []
        if was_placed and is_clear(
            self._mount.carried_by(spot), box, gaze.position, layout, subjects
        ):
            return
        *_, found = search(gaze, box, layout, subjects)
        if found:
            self._mount = found.carried_by(spot.inverse)

    def open(self, page: Page, in_headset: bool) -> None:
        self.page, self.pointing, self.list_page = page, Pointing(), 0
        head = self._walker.tracked_head
        pitch = pitch_of(head)
        if in_headset:
            pitch = max(-_STEEPEST, min(_STEEPEST, pitch))
        gaze = Pose(head.position, Rotation.facing(head.heading, pitch))
        # A window shows no depth, so there it keeps to the middle of the view.
        self._opened_from, self._checked = gaze if in_headset else None, None
        clear = self._walker.layout.clear_distance(self._walker.spot.place(gaze))
        self._mount = straight_ahead(gaze, max(_NEAREST, min(FARTHEST, 0.8 * clear)))

    def close(self) -> None:
        self.page = self.panel = None
