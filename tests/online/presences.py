"""Random presences, and damaged packets of them."""

from billiards_vr.model.balls import Ball
from billiards_vr.model.figures import Figure, FigureLook, Mood
from billiards_vr.model.hand_shapes import HandPose, HandShape
from billiards_vr.model.presence import CarriedBall, Presence
from billiards_vr.model.space import Pose, Rotation, Vec3


def any_presence(rng, farthest=7.9):
    def pose():
        turn = Rotation(*(rng.gauss(0, 1) for _ in range(4)))
        return Pose(
            Vec3(*(rng.uniform(-farthest, farthest) for _ in range(3))), turn.toward(turn, 0)
        )

    def hand():
        if (shape := rng.choice([None, *HandShape])) is HandShape.BRIDGE:
            return HandPose(pose(), shape, rng.randrange(25, 131) / 1000, rng.randrange(37))
        return shape and HandPose(pose(), shape)

    look, mood, cue = rng.choice([*FigureLook]), rng.choice([*Mood]), rng.choice([None, pose()])
    balls = rng.sample(["cue", *range(1, 16)], rng.randrange(3))
    carried = tuple(CarriedBall(Ball(ball), *pose()) for ball in balls)
    return Presence(Figure(look, pose(), (hand(), hand()), cue, mood), carried)


def damaged(packet, rng):
    data = bytearray(packet)
    for _ in range(rng.randrange(1, 4)):
        data[rng.randrange(len(data))] = rng.choice([0, 127, 128, 255, rng.randrange(256)])
    return rng.choice([bytes(data)] * 4 + [packet[: rng.randrange(len(data))], packet + b"\0"])
