"""A position and moves that the library's tests share."""

import math

from billiards_vr import Choose, Position, Strike

BALLS = {"cue": (0, 0.25), 3: (0, 0.45), 8: (0.6, 0), 12: (-0.6, -0.4)}
START = Position(rules="eight-ball", group="solids", balls=BALLS)
POT = Strike(aim=90, speed=1.5, top=-0.4)


def random_move(rng, position):
    verdict = position.verdict
    if verdict and verdict.choices and rng.random() < 0.5:
        return Choose(rng.choice(verdict.choices))
    (x0, y0), (x, y) = position.balls["cue"], rng.choice(list(position.balls.values()))
    aim = math.degrees(math.atan2(y - y0, x - x0)) + rng.gauss(0, 2)
    return Strike(aim, rng.choice([0.3, 1, 2, 4]), top=rng.uniform(-0.4, 0.4))
