"""Where a sign hangs from frame to frame. It keeps its place for as long as that will do."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice, zip_longest

from billiards_vr.model.panels import Box, Mount
from billiards_vr.model.sight import Sight, Subject
from billiards_vr.model.space import ZERO, Pose, Rotation, Vec3
from billiards_vr.player.walking import Walker
from billiards_vr.ui.mounts import WIDTH, is_clear, pitch_of, search

_TRIES_A_FRAME = 6
_LEASH, _WORTH_A_MOVE = math.radians(28), math.radians(7)
_A_NEW_PLACE, _A_NEW_GAZE = 0.15, math.radians(12)
_SWAY = 0.003  # m, which `Sight` has to spare
_MOST_ASKEW = math.radians(30)
_SMALLEST, _LARGEST = 0.75, 1.3  # that it may look, of its usual size
_LOWEST, _HIGHEST = math.radians(-60), math.radians(45)

_WIDTH_AT_A_HAND, _HAND_RADIUS = 0.34, 0.06
_NEAREST_HAND, _WIDEST_VIEW = 0.2, math.radians(65)
_SPARE_WIDTH = 0.03
_ROUND_A_HAND = ((1, 0), (1, -1), (0, -1), (1, 1), (0, 1))  # outward and up


def angle_between(a: Vec3, b: Vec3) -> float:
    return math.atan2(a.cross(b).length, a.dot(b))


class _Hanging:
    """A sign as it is seen from one place. Only what has moved since is checked again."""

    def __init__(self, mount: Mount, box: Box, walker: Walker) -> None:
        """`mount` is relative to the spot."""
        self.mount = in_the_room = mount.carried_by(walker.spot)
        self.outline = Subject(in_the_room.corners(box))
        self._case, self._eye = (mount, box, walker.spot, walker.layout), walker.head.position
        self._sight = Sight(self._eye, self.outline.corners)
        way = mount.pose.position - walker.tracked_head.position
        self._fits = (
            _SMALLEST < mount.width / WIDTH / (way.length or math.inf) < _LARGEST
            and angle_between(way, mount.pose.forward) < _MOST_ASKEW
            and self._sight.room(walker.layout) >= 1
        )
        self._unhidden: Sequence[Subject] = ()

    def is_of(self, mount: Mount, box: Box, walker: Walker) -> bool:
        is_the_same = (mount, box, walker.spot, walker.layout) == self._case
        return is_the_same and math.dist(walker.head.position, self._eye) < _SWAY

    def will_do(self, subjects: Sequence[Subject]) -> bool:
        pairs = zip_longest(reversed(subjects), reversed(self._unhidden))  # the stillest are last
        moved = [new for new, old in pairs if new and new != old]
        if not self._fits or (moved and self._sight.hides(moved)):
            return False
        self._unhidden = subjects
        return True


class FloatingPlace:
    """In front of the player, as near as may be to so many degrees left of and above their gaze.

    It never follows the head: it stays until it is in the way or has been looked well away from.
    A search is spread over frames, so a sign that is in the way may go for a moment.
    """

    def __init__(self, walker: Walker, left: float, up: float) -> None:
        self._walker = walker
        self._offset = Rotation.facing(math.radians(left), math.radians(up))
        # These are relative to the spot, so that the sign comes along on a walk or a teleport.
        self._mount: Mount | None = None
        self._search: Iterator[Mount | None] | None = None
        self._found: Mount | None = None
        self._searched: tuple[Pose, Box] | None = None  # from where in the room, and for what
        self._hanging: _Hanging | None = None

    @property
    def is_searching(self) -> bool:
        return self._search is not None

    def forget(self) -> None:
        self._mount = self._search = self._searched = None

    def find(
        self, box: Box, subjects: Sequence[Subject], may_search: bool
    ) -> tuple[Mount, Subject] | None:
        """Its place in the room, and its outline there. `subjects` must not change afterwards."""
        if self._mount and not self._hung_at(self._mount, box).will_do(subjects):
            self.forget()
        is_wanted = not self._mount or self._off_the_gaze(self._mount) > _LEASH
        if not is_wanted:
            self._search = None
        elif not may_search:
            self._search = self._searched = None
        elif self._has_changed(box) or not (self._mount or self._search):
            self._begin_a_search(box, subjects)
        if self._search and (found := self._go_on(self._search)):
            gain = self._off_the_gaze(self._mount) - self._off_the_gaze(found)
            if gain > _WORTH_A_MOVE and self._hung_at(found, box).will_do(subjects):
                self._mount = found
        if not self._mount:
            return None
        hanging = self._hung_at(self._mount, box)
        return hanging.mount, hanging.outline

    def _hung_at(self, mount: Mount, box: Box) -> _Hanging:
        if not (self._hanging and self._hanging.is_of(mount, box, self._walker)):
            self._hanging = _Hanging(mount, box, self._walker)
        return self._hanging

    def _off_the_gaze(self, mount: Mount | None) -> float:
        head = self._walker.tracked_head
        return (
            angle_between(mount.pose.position - head.position, head.forward) if mount else math.inf
        )

    def _has_changed(self, box: Box) -> bool:
        """Enough, since the last search began, that another might find a better place."""
        if not self._searched:
            return True
        (then, old_box), now = self._searched, self._walker.head
        has_moved = math.dist(then.position, now.position) > _A_NEW_PLACE
        return box != old_box or has_moved or angle_between(then.forward, now.forward) > _A_NEW_GAZE

    def _begin_a_search(self, box: Box, subjects: Sequence[Subject]) -> None:
        walker, head = self._walker, self._walker.head
        gaze = Rotation.facing(head.heading, max(_LOWEST, min(_HIGHEST, pitch_of(head))))
        wanted, back = Pose(head.position, gaze.after(self._offset)), walker.spot.inverse
        places = search(wanted, box, walker.layout, subjects)
        self._search = (place and place.carried_by(back) for place in places)
        self._found, self._searched = None, (head, box)

    def _go_on(self, places: Iterator[Mount | None]) -> Mount | None:
        """Returns the answer, in the frame in which the search ends."""
        tried = list(islice(places, _TRIES_A_FRAME))
        self._found = tried[-1] if tried else self._found
        if len(tried) == _TRIES_A_FRAME:
            return None
        self._search = None
        return self._found


class HandPlace:
    """Beside a hand, and level to the eyes: one level with the floor slants, seen from above."""

    def __init__(self, walker: Walker, side: int) -> None:
        self._walker = walker
        self._outward = -1.0 if side else 1.0
        self._turn = 0
        self._is_placed = False

    @staticmethod
    def is_in_view(palm: Vec3, head: Pose) -> bool:
        way = palm - head.position
        return way.length > _NEAREST_HAND and angle_between(way, head.forward) < _WIDEST_VIEW

    def find(self, box: Box, palm: Vec3, subjects: Sequence[Subject]) -> Mount | None:
        """Its place, if that is clear. If not, the next frame tries another side of the hand."""
        head, layout = self._walker.head, self._walker.layout
        out, up = _ROUND_A_HAND[self._turn]
        across = out * self._outward * (_HAND_RADIUS + box.right * _WIDTH_AT_A_HAND)
        above = up * (_HAND_RADIUS * (not out) + box.top * _WIDTH_AT_A_HAND)
        seen = head.rotation.inverse.apply(palm - head.position)
        seen += Pose.looking_at(seen, ZERO).rotation.apply(Vec3(0.0, across, above))
        pose = head.place(Pose(seen, Pose.looking_at(seen, ZERO).rotation))
        mount = Mount(pose, _WIDTH_AT_A_HAND)
        needed = box if self._is_placed else box.grown(_SPARE_WIDTH)  # or it would flicker
        was_placed = self._is_placed
        self._is_placed = is_clear(mount, needed, head.position, layout, subjects)
        if not self._is_placed:
            self._turn = 0 if was_placed else (self._turn + 1) % len(_ROUND_A_HAND)
        return mount if self._is_placed else None
