"""A few minutes of the evening's soak, and the faults that the whole of it has found."""

import pytest
from panda3d.core import NodePath, TransformState

from benchmarks import evening
from benchmarks.coverage import COMMON_SITUATIONS
from benchmarks.invariants import InvariantChecker
from benchmarks.physics_leaks import WorldCounter
from billiards_vr.app.frame import alone_in_a_bar
from billiards_vr.match.match import Match
from billiards_vr.model.balls import Ball
from billiards_vr.model.frames import InputFrame
from billiards_vr.model.moves import PickMove
from billiards_vr.storage.scenes.scene import Scene
from billiards_vr.storage.settings.values import Settings
from billiards_vr.view.display import open_offscreen


@pytest.mark.linux
def test_random_play_reaches_every_part_of_the_game_with_no_fault(opengl, capfd):
    played = evening.play(seed=3, seconds=1200, enough=COMMON_SITUATIONS)
    assert played.faults == []
    assert "GL error" not in capfd.readouterr().err
    assert [situation for situation in COMMON_SITUATIONS if not played.reached[situation]] == []
    nodes = [sample.nodes for sample in played.samples]
    assert max(nodes) < 1.25 * min(nodes)
    assert not any(sample.stray_bodies for sample in played.samples)


def test_the_soak_notices_a_body_that_is_left_behind():
    worlds = WorldCounter()
    with worlds.watching(), Match(Scene()) as match:
        assert worlds.stray_bodies() == 0
        match.world.bodies.pop(Ball(8))
        match.world.lay(Ball(8), (0.0, 0.0))
        assert worlds.stray_bodies() == 1


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        (lambda match: match.world.take(Ball(8)), "and should be"),
        (lambda match: match.play(PickMove(Ball(8))), "in nobody's hand"),
    ],
)
def test_the_soak_notices_a_lost_ball(fault, words):
    with alone_in_a_bar(Scene(), Settings()) as (bar, client):
        checker, frame = InvariantChecker(bar, client), InputFrame(0.01, client.player.head)
        assert list(checker.faults(frame)) == []
        fault(bar.table.match)
        assert [words in fault for fault in checker.faults(frame)] == [True]


def test_panda3ds_cache_of_transforms_does_not_grow_as_a_ball_moves(opengl):
    with open_offscreen((16, 16)) as display:
        display.draw()
        node, before = NodePath("ball"), TransformState.get_num_states()
        for frame in range(100):
            node.set_x(frame + 0.123)
            display.draw()
        assert TransformState.get_num_states() < before + 10
