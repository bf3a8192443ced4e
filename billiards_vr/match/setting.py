"""Sets balls out on the cloth."""

import random
from collections.abc import Mapping

from billiards_vr.model.balls import Ball
from billiards_vr.model.placing import diamond_rack, full_rack
from billiards_vr.model.space import Point, Rotation
from billiards_vr.physics.world import World
from billiards_vr.storage.scenes.scene import RuleSet


def racked(rules: RuleSet, seed: int) -> tuple[dict[Ball, Point], int]:
    """A rack, and the seed of the one after it."""
    rng = random.Random(seed)
    balls = diamond_rack(rng) if rules is RuleSet.NINE_BALL else full_rack(rng)
    return balls, rng.getrandbits(32)


def face_up(ball: Ball) -> Rotation:
    """Numbers face mostly up, each its own way, as a careful hand would leave them."""
    return Rotation.facing(2.4 * ball.number, pitch=1.25)


def set_out(world: World, balls: Mapping[Ball, Point]) -> None:
    """From here on, the world's past makes no difference. A ball that stays put is not turned."""

    def rotation(ball: Ball) -> Rotation:
        body = world.bodies.get(ball)
        has_stayed = body is not None and (body.x, body.y) == balls[ball]
        return Rotation(*body.orientation) if body and has_stayed else face_up(ball)

    world.set_out({ball: (balls[ball], rotation(ball)) for ball in Ball if ball in balls})
