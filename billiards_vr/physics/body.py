"""One ball's motion between impacts: sliding, rolling, spinning and flying, in closed form.

This runs for every moving ball in every substep, so it works in scalars.
"""

from collections.abc import Iterator
from math import copysign, cos, hypot, inf, sin

from billiards_vr.model.balls import BallSpec
from billiards_vr.model.parameters import Parameters
from billiards_vr.model.space import Pose, Rotation, Vec3

Centre = tuple[float, float, float]
Plane = tuple[float, float, float, float]
"""A unit normal, and the distance from the origin along it."""
Phase = tuple[float, float, float, float, float, float, float]
"""A stretch of steady acceleration: its place, velocity and acceleration in plan, and its time."""

GRAVITY = 9.81

SLIP_PER_KICK = 3.5
"""A force along the surface changes its speed there this many times as much as the centre's."""
SPIN_SLIP_PER_KICK = SLIP_PER_KICK - 1
"""The part of that which comes from the change of spin."""

_NOTHING = 1e-9  # m/s


class Body:
    """A ball in the world. In live play PyBullet owns its position, and this is the last read."""

    __slots__ = (
        "_lasts", "_rolling_drag", "_sliding", "_sliding_drag", "_spin_drag", "acceleration",
        "awake", "ax", "ay", "az", "ball", "id", "is_on_course", "mass", "on_cloth", "orientation",
        "planes", "radius", "speed", "spin_per_kick", "vx", "vy", "vz", "wx", "wy", "wz",
        "x", "y", "z",
    )  # fmt: skip

    def __init__(
        self, spec: BallSpec, body_id: int, place: Centre, rotation: Rotation, cloth: Parameters
    ) -> None:
        self.ball, self.radius, self.mass = spec.ball, spec.radius, spec.mass
        self.spin_per_kick = SPIN_SLIP_PER_KICK / spec.radius
        """The change of spin, in rad/s, for each m/s that a force along its surface gives it."""
        self.id = body_id
        self.rest(place, rotation, cloth)

    def rest(self, place: Centre, rotation: Rotation, cloth: Parameters) -> None:
        """Start afresh, still and on the cloth."""
        self.x, self.y, self.z = place
        self.orientation: tuple[float, float, float, float] = rotation
        self.vx = self.vy = self.vz = 0.0
        self.wx = self.wy = self.wz = 0.0
        self.on_cloth = True
        self.planes: dict[int, Plane] = {}
        """For a surface's id, the last plane found that the centre must cross to touch it."""
        self._sliding_drag = cloth.sliding_friction * GRAVITY
        self._rolling_drag = cloth.rolling_friction * GRAVITY
        self._spin_drag = cloth.spin_deceleration
        self.plan()

    @property
    def pose(self) -> Pose:
        return Pose(Vec3(self.x, self.y, self.z), Rotation(*self.orientation))

    @property
    def bends_for(self) -> float:
        """For how many seconds more the path may curve."""
        return self._lasts if self._sliding or not self.on_cloth else 0.0

    @property
    def time_to_stop(self) -> float:
        """Seconds until it moves no more, if it meets nothing. It may still spin on the spot."""
        lasts = self._lasts
        if self._sliding:
            rolling = hypot(self.vx + self.ax * lasts, self.vy + self.ay * lasts)
            return lasts + rolling / self._rolling_drag
        return lasts if self.acceleration else 0.0

    @property
    def time_to_rest(self) -> float:
        """Seconds until it neither moves nor spins, if it meets nothing."""
        return max(self.time_to_stop, abs(self.wz) / self._spin_drag)

    def phases(self) -> Iterator[Phase]:
        """What is left of a ball's path on the cloth: a slide, and then a roll."""
        x, y, vx, vy, ax, ay = self.x, self.y, self.vx, self.vy, self.ax, self.ay
        if self.acceleration:
            yield x, y, vx, vy, ax, ay, (lasts := self._lasts)
            if self._sliding:
                x, y = x + (vx + ax * lasts / 2) * lasts, y + (vy + ay * lasts / 2) * lasts
                vx, vy = vx + ax * lasts, vy + ay * lasts
                if lasts := hypot(vx, vy) / self._rolling_drag:
                    yield x, y, vx, vy, -vx / lasts, -vy / lasts, lasts

    def acceleration_after(self, time: float) -> float:
        """The most that its acceleration can be, from `time` on."""
        if time < self._lasts:
            return self.acceleration
        return self._rolling_drag if self._sliding else 0.0

    def pull(self, nx: float, ny: float, nz: float) -> float:
        """A steady acceleration toward a plane that gets the ball there no later than its own.

        A slide ends, and then no longer holds the ball back; a roll stops, and never turns back.
        """
        toward = -(self.ax * nx + self.ay * ny + self.az * nz)
        return 0.0 if self.on_cloth and (toward < 0.0) is self._sliding else toward

    def turn(self, time: float) -> None:
        """Turn the ball's markings by its spin. Nothing in the physics depends on them."""
        if rate := hypot(self.wx, self.wy, self.wz):
            half_angle = rate * time / 2
            scale, w = sin(half_angle) / rate, cos(half_angle)
            x, y, z = self.wx * scale, self.wy * scale, self.wz * scale
            a, b, c, d = self.orientation
            self.orientation = (
                w * a + x * d + y * c - z * b,
                w * b + y * d + z * a - x * c,
                w * c + z * d + x * b - y * a,
                w * d - x * a - y * b - z * c,
            )

    def plan(self) -> None:
        """Work out the steady acceleration that holds from now, and how long it lasts.

        Call it after any change of velocity. While the contact point slips, friction μs·g opposes
        the slip; then the ball rolls, and slows at μr·g (Alciatore's technical proofs).
        """
        vx, vy = self.vx, self.vy
        self.speed = speed = hypot(vx, vy, self.vz)
        self.ax = self.ay = self.az = self.acceleration = 0.0
        self._lasts = inf
        self._sliding = False
        self.awake = True
        self.is_on_course = False
        """Whether it keeps to the path that was last forecast for it."""
        if not self.on_cloth:
            self.az, self.acceleration = -GRAVITY, GRAVITY
            return
        slip_x, slip_y = vx - self.radius * self.wy, vy + self.radius * self.wx
        if (slip := hypot(slip_x, slip_y)) > _NOTHING:
            drag = self._sliding_drag
            self.ax, self.ay = -drag * slip_x / slip, -drag * slip_y / slip
            self.acceleration = max(drag, self._rolling_drag)  # a bound for this phase and the next
            self._lasts = slip / (SLIP_PER_KICK * drag)
            self._sliding = True
        elif speed > _NOTHING:
            self.acceleration = drag = self._rolling_drag
            self.ax, self.ay = -drag * vx / speed, -drag * vy / speed
            self._lasts = speed / drag
        else:
            self.vx = self.vy = self.wx = self.wy = self.speed = 0.0
            self.awake = self.wz != 0.0

    def travel(self, time: float) -> tuple[float, float, float, float, float, float]:
        """How far the ball goes in `time` if it meets nothing, and its velocity then."""
        steady = time if time < self._lasts else self._lasts
        vx, vy, vz = (
            self.vx + self.ax * steady,
            self.vy + self.ay * steady,
            self.vz + self.az * steady,
        )
        half = steady * 0.5
        dx, dy, dz = (self.vx + vx) * half, (self.vy + vy) * half, (self.vz + vz) * half
        if steady < time and (speed := hypot(vx, vy)) > 0.0:
            # The slide has ended, and the ball rolls on in a straight line.
            left, to_stop = time - steady, speed / self._rolling_drag
            rolling = left if left < to_stop else to_stop
            kept = 1.0 - self._rolling_drag * rolling / speed
            reach = rolling * (1.0 + kept) * 0.5
            return dx + vx * reach, dy + vy * reach, 0.0, vx * kept, vy * kept, 0.0
        return dx, dy, dz, vx, vy, vz

    def advance(self, time: float) -> tuple[float, float, float]:
        """Age the velocity and spin by `time`. Returns the steady velocity that goes as far."""
        if self.wz and self.on_cloth:
            side = abs(self.wz) - self._spin_drag * time
            self.wz = copysign(side, self.wz) if side > 0 else 0.0
        if time >= self._lasts or not self.acceleration:
            return self._advance_into_next_phase(time)
        gain_x, gain_y, gain_z = self.ax * time, self.ay * time, self.az * time
        self.vx = vx = self.vx + gain_x
        self.vy = vy = self.vy + gain_y
        self.vz = vz = self.vz + gain_z
        self.speed = hypot(vx, vy, vz)
        self._lasts -= time
        if self._sliding:
            self.wx += self.spin_per_kick * gain_y
            self.wy -= self.spin_per_kick * gain_x
        elif self.on_cloth:
            self.wx, self.wy = -vy / self.radius, vx / self.radius
        return vx - gain_x * 0.5, vy - gain_y * 0.5, vz - gain_z * 0.5

    def _advance_into_next_phase(self, time: float) -> tuple[float, float, float]:
        """By the end of `time` the ball is rolling, or has stopped."""
        dx, dy, _, self.vx, self.vy, _ = self.travel(time)
        self.wx, self.wy = -self.vy / self.radius, self.vx / self.radius
        was_on_course = self.is_on_course
        self.plan()
        self.is_on_course = was_on_course
        return dx / time, dy / time, 0.0
