"""Walking about the bar, and not through anything."""

import math

from billiards_vr.scene.layout import Layout
from billiards_vr.space import Point, Pose, Rotation, Vec3
from billiards_vr.table import polygons
from billiards_vr.table.solids import FOOTPRINT

WALKING_SPEED = 1.7  # m/s
BODY_RADIUS = 0.22

_HEADROOM = 1.9  # the player passes under anything higher
_STRIDE = 0.05  # a long frame is walked in steps this short, so that it cannot leap an obstacle
_LONGEST_FRAME = 0.25  # seconds; after a longer stall the player has not wandered off


class Walker:
    def __init__(self, layout: Layout) -> None:
        self.spot = layout.spawn.pose
        """The place on the floor that input poses are relative to."""
        self._room = layout.room
        self._obstacles = [FOOTPRINT]
        self._obstacles += (f.footprint for f in layout.furniture if f.above_floor < _HEADROOM)

    def walk(self, head: Pose, stick: tuple[float, float], seconds: float) -> None:
        """Move as the stick asks, sliding along whatever is in the way."""
        head = self.spot.place(head)
        way = Rotation.facing(head.heading).apply(Vec3(*stick).limited(1.0))
        way *= WALKING_SPEED * min(seconds, _LONGEST_FRAME)
        strides = math.ceil(way.length / _STRIDE)
        start = x, y = head.position.plan
        for _ in range(strides):
            x, y = self._clear((x + way.x / strides, y + way.y / strides)) or (x, y)
        moved = Vec3(x - start[0], y - start[1])
        self.spot = Pose(self.spot.position + moved, self.spot.rotation)

    def _clear(self, place: Point) -> Point | None:
        """The place pushed out of every obstacle; None in a gap that is too narrow."""
        room = self._room
        for _ in range(4):
            before = place
            place = (
                min(max(place[0], room.x[0] + BODY_RADIUS), room.x[1] - BODY_RADIUS),
                min(max(place[1], room.y[0] + BODY_RADIUS), room.y[1] - BODY_RADIUS),
            )
            for obstacle in self._obstacles:
                away = polygons.distance(obstacle, place)
                if away and away < BODY_RADIUS - 1e-9:
                    x, y = polygons.nearest_on_outline(obstacle, place)
                    scale = BODY_RADIUS / away
                    place = x + (place[0] - x) * scale, y + (place[1] - y) * scale
            if place == before:
                return place
        return None
