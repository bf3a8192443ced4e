"""Sets balls out on the cloth."""

import random
from collections.abc import Mapping
from dataclasses import replace

from billiards_vr.model.balls import Ball
from billiards_vr.model.in_hand import is_within, usual_place
from billiards_vr.model.placing import is_clear, nearest_free_place
from billiards_vr.model.rulings import Ruling
from billiards_vr.model.space import Point, Rotation
from billiards_vr.model.table import TableSpec
from billiards_vr.model.turns import InHand, Turn
from billiards_vr.physics.world import World
from billiards_vr.rules.still_table import StillTable
from billiards_vr.storage.scenes.scene import Scene


def next_rack(scene: Scene, seed: int, turn: Turn) -> tuple[dict[Ball, Point], int]:
    """A rack, and the seed of the one after it. A lag is played on a bare table."""
    if turn.is_lag:
        return {}, seed
    rng = random.Random(seed)
    balls = scene.rules.opening_position(scene.table, turn, rng)
    return balls, rng.getrandbits(32)


def as_it_opens(scene: Scene) -> Scene:
    """The scene with its turn, its cue ball's spawn and every ball's place filled in."""
    turn, table = scene.opening_turn(), scene.table
    cue_ball = scene.rules.cue_ball(table, turn)
    usual = usual_place(table, InHand.D if table.d_radius else None)
    spawn = scene.cue_spawn or (scene.balls or {}).get(cue_ball, usual)
    balls, seed = (
        next_rack(scene, scene.seed, turn)
        if scene.balls is None
        else (dict(scene.balls), scene.seed)
    )
    for ball in table.balls.cue_balls:
        if ball not in balls:
            balls[ball] = return_place(table, turn, spawn, ball, balls)
    return replace(scene, balls=balls, seed=seed, turn=turn, cue_spawn=spawn)


def return_place(
    table: TableSpec, turn: Turn, spawn: Point, ball: Ball, others: Mapping[Ball, Point]
) -> Point:
    """Where a cue ball is put when nobody has said."""
    if (area := turn.ball_in_hand) in (None, InHand.ANYWHERE):
        return nearest_free_place(table, ball, spawn, others)
    return nearest_free_place(table, ball, usual_place(table, area), others, area)


def place_for(
    scene: Scene, turn: Turn, spawn: Point, ball: Ball, others: Mapping[Ball, Point]
) -> Point:
    """Where a ball goes that comes back to the table."""
    if ball in scene.table.balls.cue_balls:
        return return_place(scene.table, turn, spawn, ball, others)
    return scene.rules.spot(scene.table, ball, others)


def after_a_ruling(
    before: StillTable, ruling: Ruling, balls: Mapping[Ball, Point]
) -> dict[Ball, Point]:
    """The places with spotted balls back, and without a cue ball that is outside its area."""
    after = before.after(ruling, balls)
    places, cue_ball = dict(after.balls), after.cue_ball
    if cue_ball in places and not is_within(after.table, after.turn.ball_in_hand, places[cue_ball]):
        del places[cue_ball]
    return places


def added_or_removed(position: StillTable, ball: Ball) -> dict[Ball, Point]:
    """The places without the ball if it is on the table, and else with it spotted."""
    table, balls = position.table, dict(position.balls)
    if not balls.pop(ball, None):
        own = table.spots.get(ball)
        is_free = own and is_clear(table, own, balls)
        balls[ball] = own if own and is_free else position.rules.spot(table, ball, balls)
    return balls


def face_up(ball: Ball) -> Rotation:
    """Numbers face mostly up, each its own way, as a careful hand would leave them."""
    return Rotation.facing(2.4 * ball.number, pitch=1.25)


def set_out(world: World, balls: Mapping[Ball, Point]) -> None:
    """Put the balls at rest, with no trace of the past. A ball that stays put is not turned."""

    def rotation(ball: Ball) -> Rotation:
        body = world.bodies.get(ball)
        has_stayed = body is not None and (body.x, body.y) == balls[ball]
        return Rotation(*body.orientation) if body and has_stayed else face_up(ball)

    in_order = world.table.balls.in_order(balls)
    world.set_out({ball: (balls[ball], rotation(ball)) for ball in in_order})
