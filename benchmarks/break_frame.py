"""What the physics of an 11 m/s break costs a 90 Hz frame, beside plain PyBullet at 1,000 Hz.

Run it with `python -m benchmarks.break_frame`. It exits 1 if a target is missed.

Both sides repeat exactly, so each break is run several times, the two sides in turn, and a frame's
cost is its least time. That removes only the machine's own interruptions. Garbage from building the
table is collected before the first frame, and the collector stays on.
"""

import gc
import math
import platform
import random
import statistics
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass

from benchmarks.figures import verdict
from benchmarks.sampling import CUE_BALL
from billiards_vr.match.live import LiveMatch
from billiards_vr.match.match import Match
from billiards_vr.model.balls import Ball
from billiards_vr.model.equipment import NINE_FOOT
from billiards_vr.model.lines import bearing
from billiards_vr.model.moves import Launch
from billiards_vr.model.solids import Part, table_solids
from billiards_vr.model.space import ZERO, Point, Vec3
from billiards_vr.physics.engine import pybullet
from billiards_vr.rules.games import GAMES
from billiards_vr.rules.racks import full_rack
from billiards_vr.storage.scenes.scene import Scene

FRAME = 1 / 90
FRAMES = 180  # the first two seconds; later frames only get cheaper
REST_FRAMES = 20
RACKS = 10
REPEATS = 15
SPEED = 11.0
PLAIN_RATE = 1000
REST_TARGET = 0.02  # of plain PyBullet's cost at rest


@dataclass(frozen=True)
class Break:
    balls: dict[Ball, Point]
    velocity: Vec3


@dataclass(frozen=True)
class BreakCosts:
    """Seconds, for each frame."""

    resting: list[float]
    breaking: list[float]
    lag: float = 0.0


def seeded_break(seed: int) -> Break:
    rng = random.Random(seed)
    cue = (NINE_FOOT.head_string, rng.uniform(-0.4, 0.4))
    aim = bearing(cue, NINE_FOOT.foot_spot)
    return Break(
        full_rack(NINE_FOOT, rng) | {CUE_BALL: cue}, Vec3(math.cos(aim), math.sin(aim)) * SPEED
    )


def timed(frame: Callable[[], None]) -> float:
    start = time.perf_counter()
    frame()
    return time.perf_counter() - start


def ours(shot: Break) -> BreakCosts:
    with Match(Scene(rules=GAMES["practice"], table=NINE_FOOT, balls=shot.balls)) as match:
        live = LiveMatch(match)
        gc.collect()
        resting = [timed(lambda: live.advance(FRAME)) for _ in range(REST_FRAMES)]
        match.play(Launch(shot.velocity))
        breaking, lag = [], 0.0
        for _ in range(FRAMES):
            breaking.append(timed(lambda: live.advance(FRAME)))
            lag = max(lag, live.lag)
        return BreakCosts(resting, breaking, lag)


def plain(shot: Break) -> BreakCosts:
    """PyBullet's own solver, with maximal coordinates, on the same cushions and rails."""
    client = pybullet.connect(pybullet.DIRECT)
    here = {"physicsClientId": client}

    def add(shape: int, mass: float, at: Vec3, friction: float, restitution: float) -> int:
        body: int = pybullet.createMultiBody(mass, shape, -1, at, useMaximalCoordinates=1, **here)
        pybullet.changeDynamics(body, -1, lateralFriction=friction, restitution=restitution, **here)
        return body

    pybullet.setGravity(0, 0, -9.81, **here)
    pybullet.setTimeStep(1 / PLAIN_RATE, **here)
    slab = pybullet.createCollisionShape(pybullet.GEOM_BOX, halfExtents=(1.32, 0.685, 0.1), **here)
    add(slab, 0.0, Vec3(0.0, 0.0, -0.1), 0.8, 0.5)
    for solid in table_solids(NINE_FOOT):
        if solid.part in (Part.CUSHION, Part.RAIL):
            hull = pybullet.createCollisionShape(pybullet.GEOM_MESH, vertices=solid.corners, **here)
            add(hull, 0.0, ZERO, 0.8, 0.87)
    spec = NINE_FOOT.balls[CUE_BALL]
    sphere = pybullet.createCollisionShape(pybullet.GEOM_SPHERE, radius=spec.radius, **here)
    bodies = {
        ball: add(sphere, spec.mass, Vec3(*place, spec.radius), 0.25, 0.975)
        for ball, place in shot.balls.items()
    }

    def frame() -> None:
        for _ in range(int(PLAIN_RATE * FRAME)):
            pybullet.stepSimulation(client)
        for body in bodies.values():  # ours reads its balls' places too
            pybullet.getBasePositionAndOrientation(body, client)

    gc.collect()
    resting = [timed(frame) for _ in range(REST_FRAMES)]
    pybullet.resetBaseVelocity(bodies[CUE_BALL], shot.velocity, ZERO, client)
    costs = BreakCosts(resting, [timed(frame) for _ in range(FRAMES)])
    pybullet.disconnect(client)
    return costs


def least(runs: list[BreakCosts]) -> BreakCosts:
    return BreakCosts(
        [min(frame) for frame in zip(*(run.resting for run in runs), strict=True)],
        [min(frame) for frame in zip(*(run.breaking for run in runs), strict=True)],
        runs[0].lag,
    )


def main() -> int:
    shots = [seeded_break(seed) for seed in range(RACKS)]
    # Round by round, so that a busy period on the machine cannot cover every run of one rack.
    rounds = [[(ours(shot), plain(shot)) for shot in shots] for _ in range(REPEATS)]
    racks = list(zip(*rounds, strict=True))
    our_costs = [least([run[0] for run in runs]) for runs in racks]
    plain_costs = [least([run[1] for run in runs]) for runs in racks]

    sides = (our_costs, plain_costs)
    worst = [max(max(rack.breaking) for rack in side) for side in sides]
    mean = [statistics.mean(t for rack in side for t in rack.breaking) for side in sides]
    rest = [statistics.mean(t for rack in side for t in rack.resting) for side in sides]
    rows = (
        ("Worst frame of a break", worst, 1.0),
        ("Mean frame of a break", mean, None),
        ("A frame at rest", rest, REST_TARGET),
    )
    print(f"{RACKS} racks, least of {REPEATS} runs; Python {platform.python_version()}")
    print(f"{'':24}{'billiards-vr':>13}{'plain':>11}{'ratio':>8}  target")
    is_met = True
    for title, (cost, baseline), target in rows:
        remark = ""
        if target is not None:
            is_met &= cost <= target * baseline
            remark = f"{target:g}: {verdict(cost <= target * baseline)}"
        figures = f"{cost * 1e3:10.3f} ms{baseline * 1e3:8.3f} ms{cost / baseline:8.3f}"
        print(f"{title:24}{figures}  {remark}")
    print(f"The physics fell at most {max(c.lag for c in our_costs) * 1e3:.0f} ms behind the clock")
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
