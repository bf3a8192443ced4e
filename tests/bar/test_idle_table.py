"""A table that nobody is playing on costs a frame next to nothing, and misses nothing."""

from unittest.mock import patch

from billiards_vr.bar.bar import Bar
from billiards_vr.bar.requests import Pause
from billiards_vr.model.moves import LaunchMove
from billiards_vr.model.space import Vec3
from billiards_vr.physics.clock import TICKS_PER_SECOND
from billiards_vr.storage.scenes.scene import Scene


def wait(bar, seconds):
    for _ in range(round(seconds * 90)):
        bar.advance(1 / 90)
    return bar.state


def test_an_idle_table_is_not_looked_over_again_and_its_clock_runs_unless_it_is_paused():
    with Bar(Scene()) as bar:
        link, world = bar.join("Ann"), bar.table.match.world
        before, ticks = wait(bar, 0.1), world.ticks
        with patch.object(Bar, "_build_state") as gather:
            assert wait(bar, 1.0) is before
        assert not gather.called
        link.submit(Pause(table=True))
        wait(bar, 1.0)
        assert world.ticks == ticks + TICKS_PER_SECOND


def test_a_move_wakes_it_and_it_is_idle_again_once_the_balls_rest():
    with Bar(Scene()) as bar:
        link, before = bar.join("Ann"), wait(bar, 0.1)
        assert link.submit(LaunchMove(Vec3(0.1))) is None
        assert wait(bar, 0.1).balls != before.balls
        assert not bar.table.is_idle
        assert wait(bar, 3.0).match.is_at_rest
        assert bar.table.is_idle
