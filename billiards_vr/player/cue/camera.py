"""The desktop's camera while the cue is up: behind the ball, over the shot, or overhead."""

import math
from functools import lru_cache

from billiards_vr.model.equipment import TABLES
from billiards_vr.model.placing import onto_the_cloth
from billiards_vr.model.space import ZERO, Point, Pose, Rotation, Vec3
from billiards_vr.model.table import TableSpec
from billiards_vr.model.viewpoint import USUAL_SPREAD, Viewpoint, spread_for

_BEHIND, _AHEAD = 0.85, 0.32  # of the ball: the eye, and what it looks at
_AHEAD_WHEN_LIFTED = 0.9  # m for each radian
_LOWEST, _HIGHEST = math.radians(7), math.radians(65)
_UP_TO_THE_SCORE, _DOWN_TO_THE_HINTS = math.radians(11), math.radians(13)  # from the view's middle
_UP_TO_THE_STRIP, _WATCHING_DOWN = math.radians(21), math.radians(20.5)  # likewise, while watching
_OVER_ANY_RAIL, _ABOVE_THE_RAIL = math.radians(35), 0.05
_TILT_PER_PIXEL, _TURN_PER_PIXEL = math.radians(0.06), math.radians(0.12)
_STANDING_BACK = 0.765  # from the rail: the whole table is seen
_STANDING_UP = 1.05, 0.5, 1.12  # usual, lowest and highest, which is under the lamp
_WIDE_SCREEN, _BEYOND_THE_END = USUAL_SPREAD[1] * 16 / 9, 0.1  # a tangent, and m
_GLIDE_TIME = 0.16
_ZOOM = 0.76  # of the usual spread, while aiming
_ZOOM_STEP, _CLOSEST_ZOOM = 1.25, 6.0
_CUT = object()  # a subject that is never the next one


@lru_cache(maxsize=16)
def overhead(table: TableSpec, above: float = 0.08, below: float = 0.08) -> Viewpoint:
    """The table from above, as the plots show it, and from so high that nothing leans.

    The margins are those of a 9 ft table. Another's take the same share of the picture.
    """
    x, y = table.outer_half_size
    above, below = (margin * y / TABLES["9ft"].outer_half_size[1] for margin in (above, below))
    height = 8.0
    eye = Pose(Vec3(0.0, (above - below) / 2, height), Rotation.facing(math.pi / 2, -math.pi / 2))
    return Viewpoint(
        eye, ((x + 0.08) / height, (y + (above + below) / 2) / height), is_overhead=True
    )


class AimCamera:
    """In each frame, one of `aim_along`, `chase` and `stand_back` moves it.

    It never lags the aim, and it glides to a new subject. From overhead nothing changes it.
    """

    def __init__(self, head: Pose, table: TableSpec) -> None:
        self.table = table
        self.is_overhead = False
        self.is_aiming = False
        """Whether it looks along a shot. Otherwise it watches the table."""
        self.eye = head.position
        """Behind the ball, whether or not the view is from overhead."""
        self._target = head.position + head.forward * 2.0
        self._tilt = math.radians(24)
        self._turned = self._raised = 0.0  # radians, by looking about
        self._eye_lag = self._target_lag = self._focus = self._wanted_focus = ZERO
        self._spread = self._wanted_spread = self._magnified = self._wanted_zoom = 1.0
        self._subject: object = _CUT

    @property
    def is_zoomed(self) -> bool:
        return self._wanted_zoom > 1

    def viewpoint(self, field_of_view: float) -> Viewpoint:
        if self.is_overhead:
            return overhead(self.table, above=0.16, below=0.4)  # clear of the message and the gauge
        # The closer the zoom, the more squarely it looks at its focus, which so stays in view.
        target = self._target.toward(self._focus, 1 - self._magnified**-2)
        spread = spread_for(field_of_view, self._magnified / self._spread)
        return Viewpoint(Pose.looking_at(target, self.eye), spread)

    def tilt(self, pixels_down: float) -> None:
        if not self.is_overhead:
            self._tilt = min(_HIGHEST, max(_LOWEST, self._tilt + pixels_down * _TILT_PER_PIXEL))

    def look(self, pixels_right: float, pixels_down: float) -> None:
        """Circle the subject, until the view is straightened."""
        if not self.is_overhead:
            self._turned -= pixels_right * _TURN_PER_PIXEL
            self._raised += pixels_down * _TILT_PER_PIXEL

    def straighten(self) -> None:
        if self._turned or self._raised:
            self._turned, self._raised, self._subject = 0.0, 0.0, _CUT

    def zoom(self, steps: int) -> None:
        if steps and not self.is_overhead:
            zoom = self._wanted_zoom * _ZOOM_STEP**steps
            self._wanted_zoom = min(_CLOSEST_ZOOM, max(1.0, round(zoom, 6)))

    def zoom_in_on(self, place: Point | None) -> None:
        """Choose the place that a zoom closes in on. None keeps the last one."""
        if place:
            self._wanted_focus = Vec3(*onto_the_cloth(self.table, place), self.table.balls.radius)

    def aim_along(self, aim: float, ball: Vec3, subject: object, seconds: float) -> None:
        heading = math.radians(aim) + self._turned
        lowest = _clear_of_the_rail(self.table, ball.plan, heading)
        self._move(*self._behind(ball, heading, lowest), subject, seconds, is_aiming=True)

    def chase(self, aim: float, ball: Vec3, subject: object, seconds: float) -> None:
        """Follow a rolling ball, from high enough to see over any rail."""
        centre = Vec3(*onto_the_cloth(self.table, ball.plan), self.table.balls.radius)
        heading = math.radians(aim) + self._turned
        eye, target = self._behind(centre, heading, _OVER_ANY_RAIL)
        self._wanted_spread = 1.0
        self._move(eye, target, subject, seconds)

    def stand_back(self, aim: float, seconds: float) -> None:
        """Show the whole table, from its near end up to the level of the heads."""
        (end, side), back = self.table.half_size, self.table.outer_half_size[0] + _STANDING_BACK
        usual, lowest, highest = (math.atan2(height, back) for height in _STANDING_UP)
        tilt, heading = self._tilt_within(usual, lowest, highest), math.radians(aim) + self._turned
        turn, height = Rotation.facing(heading).apply, back * math.tan(tilt)
        reach = max(end, end * abs(math.cos(heading)) + side * abs(math.sin(heading)))
        near = math.atan2(height, back - reach)
        wider = max(1.0, near / (_UP_TO_THE_STRIP + _WATCHING_DOWN))
        pitch = max(min(tilt, wider * _UP_TO_THE_STRIP), near - wider * _WATCHING_DOWN)
        depth = (back - side) * math.cos(pitch) + height * math.sin(pitch)  # of a long rail
        self._wanted_spread = max(wider, (end + _BEYOND_THE_END) / depth / _WIDE_SCREEN)
        target = Vec3(height / math.tan(pitch) - back)
        self._move(turn(Vec3(-back, 0.0, height)), turn(target), None, seconds)

    def _tilt_within(self, usual: float, lowest: float, highest: float) -> float:
        usual = max(usual, lowest)
        self._raised = min(highest - usual, max(lowest - usual, self._raised))
        return usual + self._raised

    def _behind(self, ball: Vec3, heading: float, lowest: float) -> tuple[Vec3, Vec3]:
        """The eye, and what it looks at. It also sets how wide the view is to be."""
        turn, tilt = Rotation.facing(heading).apply, self._tilt_within(self._tilt, lowest, _HIGHEST)
        eye = ball + turn(Vec3(-math.cos(tilt), 0.0, math.sin(tilt)) * _BEHIND)
        # Lifted by a rail, it looks farther ahead, and so keeps the far end in view.
        ahead = _AHEAD * math.cos(tilt) ** 2 + _AHEAD_WHEN_LIFTED * max(0.0, lowest - self._tilt)
        # So does it to keep the far end clear of the score, and it widens to keep the ball in view.
        behind, height = _BEHIND * math.cos(tilt), _BEHIND * math.sin(tilt)
        length, width = self.table.half_size
        far = math.atan2(height, behind + math.hypot(length + abs(ball.x), width + abs(ball.y)))
        wider = min(1 / _ZOOM, max(1.0, (tilt - far) / (_UP_TO_THE_SCORE + _DOWN_TO_THE_HINTS)))
        self._wanted_spread = _ZOOM * wider
        pitch = max(far + wider * _UP_TO_THE_SCORE, tilt - wider * _DOWN_TO_THE_HINTS)
        return eye, ball + turn(Vec3(max(ahead, height / math.tan(pitch) - behind)))

    def _move(
        self, eye: Vec3, target: Vec3, subject: object, seconds: float, is_aiming: bool = False
    ) -> None:
        if is_aiming != self.is_aiming:  # a zoom lasts for one shot, or one wait
            self.is_aiming, self._wanted_zoom = is_aiming, 1.0
        if subject != self._subject:
            self._subject = subject
            self._eye_lag, self._target_lag = self.eye - eye, self._target - target
        left = math.exp(-seconds / _GLIDE_TIME)
        self._spread += (self._wanted_spread - self._spread) * (1 - left)
        self._magnified += (self._wanted_zoom - self._magnified) * (1 - left)
        self._focus = self._wanted_focus.toward(self._focus, left)
        self._eye_lag, self._target_lag = self._eye_lag * left, self._target_lag * left
        (x, y, z), self._target = eye + self._eye_lag, target + self._target_lag
        self.eye = Vec3(x, y, max(z, self.table.rail_height + _ABOVE_THE_RAIL))


def _clear_of_the_rail(table: TableSpec, ball: Point, heading: float) -> float:
    """The lowest tilt at which the rail behind a ball hides none of it, or at most its foot."""
    backward = -math.cos(heading), -math.sin(heading)
    to_the_rail = min(
        (math.copysign(half, way) - at) / way
        for half, at, way in zip(table.half_size, ball, backward, strict=True)
        if way
    )
    return max(_LOWEST, min(_OVER_ANY_RAIL, math.atan2(table.rail_height, to_the_rail)))
