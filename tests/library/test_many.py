"""Many shots at once: in threads, in processes and on a cluster."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

from billiards_vr import Position, SceneError, Strike, computer, simulate_text
from tests.determinism.cases import shot as seeded_scene
from tests.library.positions import START

SWEEP = [Strike(aim=60 + n / 4, speed=2) for n in range(240)]


@pytest.fixture(scope="module")
def one_by_one():
    return [START.play(move) for move in SWEEP]


def test_with_no_executor_they_are_played_in_order(one_by_one):
    assert START.play_many(iter(SWEEP)) == one_by_one
    assert len({shot.verdict.message for shot in one_by_one}) > 2


def test_a_process_pool_gives_the_same_results(one_by_one):
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        shots = START.play_many(SWEEP, pool)
        assert shots == one_by_one
        assert START.play_many(SWEEP[:3], pool, exact=True) == [
            START.play(m, True) for m in SWEEP[:3]
        ]
        assert START.play_many([], pool) == []
        bot = computer("casual", seed=1)
        assert pool.submit(bot, START).result() == bot(START)
    assert (shots[120].trajectory()[3].position == one_by_one[120].trajectory()[3].position).all()


def test_moves_are_sent_in_batches():
    class Counting(ThreadPoolExecutor):
        sent = 0

        def submit(self, *job):
            self.sent += 1
            return super().submit(*job)

    with Counting(2) as pool, pytest.MonkeyPatch.context() as patch:
        patch.setattr("os.cpu_count", lambda: 2)
        assert len(START.play_many(SWEEP, pool)) == len(SWEEP)
    assert 2 <= pool.sent <= len(SWEEP) / 10


@pytest.mark.linux  # the Windows download, whose tests these are too, has no Dask
def test_a_dask_cluster_gives_the_same_results(one_by_one, tmp_path):
    from distributed import Client, LocalCluster

    settings = {
        "host": "127.0.0.1",
        "dashboard_address": "127.0.0.1:0",
        "scheduler_kwargs": {"dashboard": False},
    }
    with (
        LocalCluster(
            n_workers=2, threads_per_worker=2, local_directory=tmp_path, **settings
        ) as cluster,
        Client(cluster) as client,
    ):
        assert START.play_many(SWEEP, client.get_executor()) == one_by_one


def test_a_bad_move_is_named_by_its_index_before_any_is_played():
    with pytest.raises(SceneError, match=r"^moves\[240\]: strike.speed"):
        START.play_many([*SWEEP, Strike(0, 99)], executor=object())


def test_threads_may_use_every_part_at_once():
    def job(seed):
        start = Position.from_toml(seeded_scene(seed).partition("[[moves]]")[0])
        shot = start.play(move := computer("beginner", seed)(start), exact=seed % 2)
        return (
            move,
            shot,
            shot.trajectory()["cue"].position.tolist(),
            simulate_text(seeded_scene(seed)),
        )

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(job, range(24))) == list(map(job, range(24)))
