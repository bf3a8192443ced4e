"""Where the player stands in the bar. They walk through nothing."""

import math

from billiards_vr.model import polygons
from billiards_vr.model.frames import Stick
from billiards_vr.model.layout import Layout
from billiards_vr.model.space import Point, Pose, Rotation, Vec3

WALKING_SPEED = 1.7  # m/s
BODY_RADIUS = 0.22

_HEADROOM = 1.9  # the player passes under anything higher
_STRIDE = 0.05  # a long frame is walked in steps this short, so that it cannot leap an obstacle
_LONGEST_FRAME = 0.25  # seconds; after a longer stall the player has not wandered off


class Walker:
    """Moves the player's spot. The body is wherever the head is, which may be far from the spot."""

    def __init__(self, layout: Layout) -> None:
        self.spot = layout.spawn.pose
        """What input poses are relative to."""
        self.tracked_head = Pose()
        """Relative to the spot."""
        self.jumps = 0
        """Counts the teleports and turns, across which a hand's movement is no throw."""
        self._head = self.spot, self.tracked_head, self.spot
        self._was_put_over_the_table = False
        self.layout = layout
        self.enter(layout)

    def enter(self, layout: Layout) -> None:
        """Take note of what stands in the way. If the room has shifted, go with it."""
        if any(shift := Vec3(*layout.room.origin) - Vec3(*self.layout.room.origin)):
            self.spot = Pose(self.spot.position + shift, self.spot.rotation)
            self.jumps += 1
        self.layout = layout
        self._obstacles = [layout.table.footprint]  # first, as `stand` may ignore it
        self._obstacles += (f.footprint for f in layout.furniture if f.above_floor < _HEADROOM)

    @property
    def head(self) -> Pose:
        spot, tracked, head = self._head
        if spot is not self.spot or tracked is not self.tracked_head:  # it is asked for often
            head = self.spot.place_upright(self.tracked_head)
            self._head = self.spot, self.tracked_head, head
        return head

    def walk(self, stick: Stick, seconds: float) -> None:
        if any(stick):
            way = Rotation.facing(self.head.heading).apply(Vec3(*stick).limited(1.0))
            self.slide(way * (WALKING_SPEED * min(seconds, _LONGEST_FRAME)))

    def slide(self, way: Vec3) -> None:
        """Move in plan, along whatever is in the way."""
        start = x, y = self.head.position.plan
        # A player who leans over the table is not thrown back from it, but gets no further in.
        margins = [min(BODY_RADIUS, polygons.distance(o, start)) for o in self._obstacles]
        self._was_put_over_the_table &= margins[0] < 0
        if self._was_put_over_the_table:  # they may leave it any way
            margins[0] = -math.inf
        strides = math.ceil(math.hypot(*way.plan) / _STRIDE)
        for _ in range(strides):
            x, y = self._clear((x + way.x / strides, y + way.y / strides), margins) or (x, y)
        self.spot = Pose(self.spot.position + Vec3(x - start[0], y - start[1]), self.spot.rotation)

    def turn(self, angle: float) -> None:
        """Turn to the left, about the head."""
        self._put_head(self.head.position.plan, self.spot.heading + angle)

    def jump(self, place: Point, heading: float | None = None) -> None:
        """Stand at a place, or the nearest clear one, and face that way if one is given."""
        turn = 0.0 if heading is None else heading - self.head.heading
        self._put_head(self.standing_place(place) or self.layout.spawn.at, self.spot.heading + turn)
        self._was_put_over_the_table = False
        self.jumps += 1

    def jump_over_the_table(self, place: Point, heading: float) -> None:
        """As `jump`, but only the room and its furniture are in the way."""
        if self.stand(place, heading):
            self.jumps += 1
        else:
            self.jump(place, heading)

    def stand(self, place: Point, heading: float) -> bool:
        """Stand exactly there, even over the table. Returns whether the room has space."""
        clear = self._clear(place, [-math.inf, *[BODY_RADIUS] * (len(self._obstacles) - 1)])
        if has_space := clear == place:
            self._was_put_over_the_table = True
            self._put_head(place, self.spot.heading + heading - self.head.heading)
        return has_space

    def lift(self, height: float) -> None:
        """Put the spot this far above the floor."""
        if self.spot.position.z != (z := self.layout.room.floor + height):
            self.spot = Pose(Vec3(*self.spot.position.plan, z), self.spot.rotation)

    def standing_place(self, place: Point) -> Point | None:
        """The place pushed out of every obstacle; None in a gap that is too narrow."""
        return self._clear(place, [BODY_RADIUS] * len(self._obstacles))

    def _put_head(self, place: Point, spot_heading: float) -> None:
        rotation = Rotation.facing(spot_heading)
        x, y, _ = Vec3(*place) - rotation.apply(self.tracked_head.position)
        self.spot = Pose(Vec3(x, y, self.spot.position.z), rotation)

    def _clear(self, place: Point, margins: list[float]) -> Point | None:
        room = self.layout.room
        for _ in range(4):
            before = place
            place = (
                min(max(place[0], room.x[0] + BODY_RADIUS), room.x[1] - BODY_RADIUS),
                min(max(place[1], room.y[0] + BODY_RADIUS), room.y[1] - BODY_RADIUS),
            )
            for obstacle, margin in zip(self._obstacles, margins, strict=True):
                if polygons.is_beyond(obstacle, place, BODY_RADIUS):
                    continue
                away = polygons.distance(obstacle, place)
                if away and away < margin - 1e-9:
                    x, y = polygons.nearest_on_outline(obstacle, place)
                    scale = margin / away
                    place = x + (place[0] - x) * scale, y + (place[1] - y) * scale
            if place == before:
                is_inside = all(
                    low + BODY_RADIUS <= at <= high - BODY_RADIUS
                    for at, (low, high) in zip(place, (room.x, room.y), strict=True)
                )
                return place if is_inside else None  # it was pushed back through a wall
        return None
