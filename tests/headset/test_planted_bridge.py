"""A pot from a planted bridge, on a real runtime: with two controllers, and with one."""

import math

import pytest

from billiards_vr.model.equipment import NINE_FOOT
from billiards_vr.model.moves import StrikeMove
from billiards_vr.model.space import Pose, Vec3
from tests.headset.monado import SILENT, Monado
from tests.headset.visitor import play

SCENE = 'rules = "practice"\n[balls]\ncue = [0, -0.4]\n3 = [0, 0.2]'
AT_FIRST, WANTED = 90.8, 90.0  # degrees


def line_up_one_hand(me):
    right, heading = me.body.right, math.radians(AT_FIRST)
    yield from me.until(lambda: me.frame.right.names.grip)
    for right.grip in (1.0, 0.0):
        yield from me.act()
    hand = me.ball("cue") + Vec3(-math.cos(heading), -math.sin(heading), 0.12) * 1.35
    right.pose = Pose.looking_at(me.in_stage(me.ball("cue") + Vec3(x=0.08)), me.in_stage(hand))
    yield from me.act()
    cue = me.game.player.cue
    yield from me.until(lambda: cue.address and abs(cue.address.aim - AT_FIRST) < 0.05)


@pytest.mark.parametrize("hands", [2, 1])
def test_a_bridge_is_planted_and_the_back_hand_aims_and_pots(sandbox, output, tmp_path, hands):
    def script(me):
        left, right = me.body.left, me.body.right
        left.is_tracked = hands == 2
        yield from me.act()
        cue = me.game.player.cue
        if hands == 2:
            yield from me.address(StrikeMove(AT_FIRST, 1.0, elevation=6.0), gap=0.25)
        else:
            yield from line_up_one_hand(me)
        yield from me.pull(1.0, left if hands == 2 else right)
        yield from me.until(lambda: cue.held.is_planted)
        back = me.game.player.hands[1]
        bridge, grip = cue.held.bridge, back.input.palm.position
        assert (cue.held.is_one_handed, NINE_FOOT.half_size[1] + 0.165 > -bridge.y) == (
            hands == 1,
            True,
        )

        def move(velocity):
            nonlocal grip
            grip += velocity * me.frame.seconds
            right.pose = Pose(me.in_stage(grip), right.pose.rotation)
            me.runtime.send()
            yield

        def is_felt():
            return math.dist(back.input.palm.position, grip) < 1e-4

        start = grip
        while cue.address.aim > WANTED + 0.05 and math.dist(grip, start) < 0.3:
            grip += Vec3(x=-0.003)
            yield from move(Vec3())
            yield from me.until(is_felt)
        assert math.dist(grip, start) > 3 * 0.85 * math.radians(AT_FIRST - WANTED)  # it is geared
        assert math.dist(cue.held.bridge, bridge) < 0.008

        # Software draws few frames a second, so the arm is long enough to swing through several.
        way = cue.pose.forward
        for speed in (0, 0, -0.5, -1, -1, -0.5, 0, 0.5, 1, 1.5):
            yield from move(way * speed)
        for _ in range(100):
            if not me.strokes:
                yield from move(way * 1.5)
        yield from me.until(lambda: "3" not in me.game.match.state.in_play)
        [stroke] = me.strokes
        assert (stroke.aim, stroke.side) == (pytest.approx(WANTED, abs=0.25), 0)

    (scene := tmp_path / "pot.toml").write_text(SCENE)
    monado = Monado(scale=25)
    try:
        assert play(monado, script, "--vr", "--scene", scene) == 0
    finally:
        monado.kill()
    assert output() == SILENT
