"""The gloves and the computer's figure, as the compositor shows them."""

import numpy as np

from billiards_vr.model.space import Pose, Rotation, Vec3
from tests.headset.monado import SILENT
from tests.headset.visitor import play


def test_both_eyes_see_the_computer_and_a_glove_that_closes_with_the_trigger(monado, output):
    def count(picture, is_it):
        return is_it(*np.moveaxis(np.asarray(picture, int), 2, 0)).sum()

    def is_blue_denim(red, green, blue):
        return (blue > red + 8) & (blue > 45)

    def script(me):
        me.body.left.is_tracked = False
        me.body.right.pose = Pose(Vec3(0.3, -0.08, 1.55), Rotation.facing(0.0, 1.0))
        yield from me.act()
        relaxed = yield from me.eyes()
        yield from me.pull(1.0)
        for before, after in zip(relaxed, (yield from me.eyes()), strict=True):
            change = np.abs(np.asarray(before, int) - np.asarray(after, int)).max(axis=2)
            assert (change[270:] > 40).sum() > 1000

        me.body.right.is_tracked = False
        me.game.player.walker.jump((2.3, -0.2))
        [figure] = me.game.state.people.figures
        yield from me.look_at(figure.physique.limbs[0].knee.position)
        yield from me.until(lambda: not me.game.player.darkness)
        for eye in (yield from me.eyes()):
            assert count(eye.crop((180, 220, 300, 320)), is_blue_denim) > 800

    assert play(monado, script, "--vr", "--opponent", "beginner") == 0
    assert output() == SILENT
