"""The words that float before a player in a headset."""

import pytest
from panda3d.core import NodePath

from billiards_vr.model.space import Pose, Rotation, Vec3
from billiards_vr.view.headset import HeadsetView
from tests.support.nine_foot import LAYOUT
from tests.support.wearer import Wearer


def test_news_backs_away_from_a_player_who_steps_toward_it():
    game, root = Wearer().game, NodePath("bar")
    view = HeadsetView(root, LAYOUT)
    game.client.report("Some news")
    for _ in range(2):
        view.show(game.state)
        news = root.find("headset/sign")
        assert (Vec3(*news.get_pos(root)) - game.player.head.position).length > 1.0
        game.player.walker.slide(game.player.head.forward * 0.6)


def test_hints_beside_the_hands_are_level_to_eyes_that_look_down():
    wearer, root = Wearer(), NodePath("bar")
    game = wearer.game
    wearer.frame()
    game.player.walker.tracked_head = Pose(
        game.player.walker.tracked_head.position, Rotation.facing(0.0, -0.9)
    )
    HeadsetView(root, LAYOUT).show(game.state)
    hints = [sign for sign in root.find_all_matches("**/controller/sign") if not sign.is_hidden()]
    assert len(hints) == 2
    for hint in hints:
        along = Vec3(*hint.get_quat(root).get_right())
        assert game.player.head.inverse.rotation.apply(along).z == pytest.approx(0.0, abs=1e-4)
