"""The wall screens, on a real runtime."""

import numpy as np
import pytest

from billiards_vr.arcade.cards.labels import PickCard, PickPlayer
from billiards_vr.model.space import Pose, Rotation, Vec3
from tests.headset.monado import SILENT
from tests.headset.visitor import play


def test_a_ball_is_swung_down_the_lane_and_a_card_is_asked_for(monado, output):
    def script(me):
        yield from me.act()
        bowling, go_fish, right = (
            me.game.bar.screens.bowling,
            me.game.bar.screens.go_fish,
            me.body.right,
        )
        yield from me.step_up_to(bowling)
        yield from me.tap("Start")
        red, _, blue = np.asarray((yield from me.eyes())[0], int)[320:420, 200:290].T
        assert np.count_nonzero(blue > red + 80) > 200  # the ball

        right.pose = Pose(Vec3(-0.3, -0.25, 0.7), Rotation.facing(0.0, -1.5))
        yield from me.pull(1.0)
        right.pose = right.pose._replace(position=Vec3(0.3, -0.25, 0.7))
        yield from me.act()  # a hand that leaps as it lets go is a fault of tracking
        yield from me.frames(2)
        right.velocity = me.in_stage((4.0, 0, 0)) - me.in_stage((0, 0, 0))
        yield from me.pull(0.0)
        delivery, right.velocity = bowling.roll.delivery, Vec3()
        assert (delivery.speed, delivery.line) == pytest.approx((8.4, 0.0), abs=0.01)
        yield from me.until(lambda: bowling.call)
        assert len(bowling.roll.lane.standing) <= 6

        yield from me.step_up_to(go_fish)
        yield from me.tap("Start")
        yield from me.until(lambda: go_fish.awaits_a_person)
        rank = go_fish.game.view(0).ranks[-1]
        yield from me.tap(PickCard(rank), PickPlayer(2))
        [response] = go_fish.game.view(0).responses
        assert (response.card, response.target) == (rank, "Computer 2")

    assert play(monado, script, "--vr", "--seed", 1) == 0
    assert output() == SILENT
