"""Plays one shot on a bare match or world, and checks what must hold for any shot."""

import math
import random
from functools import cache
from itertools import combinations

from billiards_vr.match.match import Match
from billiards_vr.model.balls import Ball
from billiards_vr.model.equipment import NINE_FOOT, POOL_BALLS
from billiards_vr.model.moves import LaunchMove, StrikeMove
from billiards_vr.model.placing import obstruction
from billiards_vr.model.pockets import Pocket
from billiards_vr.model.space import UNTURNED, Vec3
from billiards_vr.physics.body import GRAVITY
from billiards_vr.physics.clock import TICK
from billiards_vr.physics.world import World
from billiards_vr.rules.games import GAMES
from billiards_vr.rules.racks import full_rack
from billiards_vr.storage.scenes.scene import Scene
from tests.support.nine_foot import BALL_DIAMETER, BALL_RADIUS, CUE, HOLES, LAYOUT

R = BALL_RADIUS


def table(balls=None, seed=0, **physics):
    balls = balls and {Ball(str(name)): place for name, place in balls.items()}
    scene = Scene(rules=GAMES["practice"], seed=seed, balls=balls, physics=physics)
    return Match(scene)


def launch(speed, degrees=0.0, roll=0.0, side=0.0):
    """`roll` is 1 for a rolling ball, 0 for stun and negative for draw. `side` is in rad/s."""
    x, y = speed * math.cos(math.radians(degrees)), speed * math.sin(math.radians(degrees))
    return LaunchMove(Vec3(x, y, 0.0), Vec3(-y * roll / R, x * roll / R, side))


def crowd(rng):
    """Up to eight balls, often frozen together, and often in a pocket's jaws."""
    x, y = HOLES[rng.choice(list(Pocket))]
    spread, count, balls = rng.choice([0.2, 0.4, 2.0]), rng.randint(1, 8), {}
    while len(balls) < count:
        at = x + rng.uniform(-spread, spread), y + rng.uniform(-spread, spread)
        if balls and rng.random() < 0.4:
            (x0, y0), angle = rng.choice(list(balls.values())), rng.uniform(0, math.tau)
            apart = BALL_DIAMETER + rng.choice([0.0, -9e-5, 1e-5])
            at = x0 + apart * math.cos(angle), y0 + apart * math.sin(angle)
        if not obstruction(NINE_FOOT, CUE, at, balls):
            balls[list(POOL_BALLS)[len(balls)]] = at
    return balls


def break_rack(seed):
    rng = random.Random(seed)
    return full_rack(NINE_FOOT, rng) | {CUE: (-0.7, rng.uniform(-0.4, 0.4))}


def stroke_at(rng, balls):
    """A stroke at one of the balls: mostly with a low cue, sometimes a jump or a massé."""
    return StrikeMove(
        aim=aim(balls[CUE], rng.choice(list(balls.values()))) + rng.gauss(0, 3),
        speed=rng.choice([0.5, 1.0, 2.0, 4.0, 8.0]),
        side=rng.uniform(-0.4, 0.4),
        top=rng.uniform(-0.4, 0.4),
        elevation=rng.choice([0, 2, 4, 6, 30, 70]),
    )


@cache
def _world():
    return World(LAYOUT)


def struck(balls, strike):
    """A world just after a stroke. It is the same one each time, since building one is slow."""
    world = _world()
    world.events.clear()
    world.set_out({Ball(str(name)): (place, UNTURNED) for name, place in balls.items()})
    world.strike(CUE, strike)
    return world


def roll_for(world, seconds):
    goal = world.ticks + round(seconds / TICK)
    while world.ticks < goal and not world.at_rest:
        world.substep()


def roll_out(world):
    """Returns the events."""
    roll_for(world, 120.0)
    assert world.at_rest, "the shot does not end"
    return list(world.events)


def places_of(world):
    return {ball: (b.x, b.y, b.z) for ball, b in world.bodies.items()}


def aim(start, target):
    return math.degrees(math.atan2(target[1] - start[1], target[0] - start[0]))


def body(match, name):
    return match.world.bodies[Ball(str(name))]


def place(match, name):
    return body(match, name).x, body(match, name).y


def run_for(match, seconds):
    goal = match.world.ticks + round(seconds / TICK)
    while match.world.ticks < goal:
        match.step(goal)


def energy(world):
    """Per unit of mass."""
    return sum(
        (b.vx**2 + b.vy**2 + b.vz**2) / 2
        + R * R * (b.wx**2 + b.wy**2 + b.wz**2) / 5
        + GRAVITY * (b.z - NINE_FOOT.floor)
        for b in world.bodies.values()
    )


def play_out(match, move, at_most=60.0):
    """Returns the events, having checked that the shot ends, gains no energy and loses no ball."""
    world = match.world
    before = set(world.bodies) | set(match.state.held)
    match.play(move)
    deadline = world.time + at_most
    bodies, least = set(world.bodies.values()), energy(world)
    while not world.at_rest:
        run_for(match, TICK)
        assert world.time < deadline, "the shot does not end"
        now = energy(world)
        if not set(world.bodies.values()) <= bodies:  # a ball was put back on the table
            bodies, least = set(world.bodies.values()), now
        # A ball that leans on something keeps the speed that one tick's force gave it until the
        # next substep takes it away. That is not gained: it never adds up.
        force = GRAVITY if any(not b.on_cloth for b in world.bodies.values()) else 2.0
        assert now <= least + (force * TICK) ** 2, "the shot gains energy"
        least = min(least, now)
        assert all(abs(b.z - R) < 1e-4 for b in world.bodies.values() if b.on_cloth)
        if world.time < deadline - at_most + 2.0:
            for a, b in combinations(world.bodies.values(), 2):
                assert math.dist((a.x, a.y, a.z), (b.x, b.y, b.z)) > BALL_DIAMETER - 5e-4

    events = match.take_events()
    sunk = {event.ball for event in events if event.kind == "pocket"} - {CUE}
    assert set(world.bodies) == before - sunk
    for ball, resting in world.bodies.items():
        assert (
            obstruction(NINE_FOOT, CUE, (resting.x, resting.y), world.places(besides=ball)) is None
        )
        assert abs(resting.z - R) < 2e-5
    return events


def kinds(events):
    return [event.kind for event in events]


def losses(events):
    return sorted((e.ball, e.other or "") for e in events if e.kind in ("pocket", "off-table"))


def heading(ball):
    return math.degrees(math.atan2(ball.vy, ball.vx))


def finished(predictor, places, stroke, cue_ball=CUE, **options):
    prediction = predictor.begin(places, cue_ball, stroke, **options)
    prediction.finish()
    return prediction
