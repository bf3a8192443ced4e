"""The library's start, the fixed cost of `simulate_text`, two processes' rate, and its memory.

Run it with `python -m benchmarks.library [PART...]`. It exits 1 if a target is missed.
"""

import multiprocessing
import random
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from statistics import mean, median

import psutil

from benchmarks.figures import judge, run_parts
from benchmarks.first_release_source import ROOT, first_release_source
from benchmarks.pooltool_process import pooltool_python, pooltool_variables
from benchmarks.prediction import position_of, try_at_a_pot
from billiards_vr import Strike

ROUNDS = 11
START_TARGET, FIXED_COST_TARGET, RATE_TARGET = 1 / 5, 1 / 10, 1.7
SWEEP, SHOTS = 3600, 100_000
MEMORY_TARGET = 2.0  # MiB of growth after the first tenth of the shots

_OUR_FIRST_SHOT = """
from billiards_vr import Position, Strike
start = Position(rules="nine-ball", balls={"cue": (0, 0.25), 9: (0, 0.45)})
assert start.play(Strike(aim=90, speed=1.5, top=-0.4)).verdict.winner == 1
"""
_THEIR_FIRST_SHOT = """
import pooltool as pt
table = pt.Table.default()
balls = {n: pt.Ball.create(n, xy=(x, table.l / 2)) for n, x in (("cue", 0.4), ("9", 0.2))}
system = pt.System(cue=pt.Cue(cue_ball_id="cue"), table=table, balls=balls)
system.cue.set_state(V0=1.5, phi=180, b=-0.4)
assert pt.simulate(system, inplace=True).events
"""
_FIXED_COST = """
import statistics, time
from billiards_vr import simulate_text
def cost():
    start = time.thread_time()
    simulate_text("[balls]\\ncue = [0, 0.25]\\n3 = [0, 0.45]\\n[[moves]]\\nwait = 0")
    return time.thread_time() - start
cost()
print(statistics.median(cost() for _ in range(50)))
"""


def _in_turns(*measures: Callable[[], float]) -> list[Sequence[float]]:
    """Each one's figures, after a round that warms the caches."""
    rounds = [[measure() for measure in measures] for _ in range(ROUNDS + 1)]
    return list(zip(*rounds[1:], strict=True))


def _seconds_to_run(command: list[str], variables: dict[str, str] | None = None) -> float:
    start = time.perf_counter()
    subprocess.run(command, env=variables, cwd=ROOT, check=True, capture_output=True)
    return time.perf_counter() - start


def starting() -> dict[str, bool]:
    """With -I both write their bytecode, whatever the environment says."""
    theirs = [str(pooltool_python()), "-I", "-c", _THEIR_FIRST_SHOT]
    ours, pooltools = _in_turns(
        lambda: _seconds_to_run([sys.executable, "-I", "-c", _OUR_FIRST_SHOT]),
        lambda: _seconds_to_run(theirs, pooltool_variables()),
    )
    return {
        f"Import and a first shot, {average.__name__}: {average(ours):.2f} s,"
        f" pooltool {average(pooltools):.2f} s; ratio {ratio:.3f}": ratio <= START_TARGET
        for average in (median, mean)
        for ratio in [average(ours) / average(pooltools)]
    }


def fixed_cost() -> dict[str, bool]:
    """A program that is given with -c imports from its working folder first."""
    command = [sys.executable, "-c", _FIXED_COST]
    today, first = map(
        median,
        _in_turns(
            lambda: float(subprocess.check_output(command, cwd=ROOT)),
            lambda: float(subprocess.check_output(command, cwd=first_release_source())),
        ),
    )
    return {
        f"simulate_text of a scene in which nothing moves: {today * 1e3:.2f} ms,"
        f" first release {first * 1e3:.1f} ms; ratio {today / first:.3f}": today / first
        < FIXED_COST_TARGET
    }


def two_processes() -> dict[str, bool]:
    start = position_of(try_at_a_pot(random.Random(0), 10)[0])
    sweep = [Strike(aim=360 * n / SWEEP, speed=2) for n in range(SWEEP)]

    def rate(executor: Executor | None) -> float:
        began = time.perf_counter()
        verdicts = [shot.verdict for shot in start.play_many(sweep, executor)]
        return len(verdicts) / (time.perf_counter() - began)

    spawn = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, spawn) as single, ProcessPoolExecutor(2, spawn) as pair:
        here, one, two = _in_turns(lambda: rate(None), lambda: rate(single), lambda: rate(pair))
    gains = [[b / a for a, b in zip(base, two, strict=True)] for base in (one, here)]
    print(
        f"Shots a second: {median(here):.0f} with no executor, {median(one):.0f} with one process"
    )
    return {
        f"Two processes: {median(two):.0f} a second, {median(gain):.2f} times {base}"
        f" ({min(gain):.2f} to {max(gain):.2f})": median(gain) >= RATE_TARGET
        for base, gain in zip(("one's", "no executor's"), gains, strict=True)
    }


def memory() -> dict[str, bool]:
    """Games of ten shots from ever new positions. One shot in 100 is exact, with its trajectory."""
    rng, sizes = random.Random(0), []
    for number in range(SHOTS):
        if number % 10 == 0:
            position = position_of(try_at_a_pot(rng, rng.randint(2, 10))[0])
        shot = position.play(Strike(rng.uniform(0, 360), rng.uniform(0.5, 4)), number % 100 == 0)
        if number % 100 == 0:
            shot.trajectory(10)
        if shot.verdict and not shot.verdict.winner:
            position = shot.after
        if (number + 1) % (SHOTS // 10) == 0:
            sizes.append(psutil.Process().memory_info().rss / 2**20)
    return {
        f"Memory: {sizes[0]:.1f} MiB after {SHOTS // 10:,} shots, {sizes[-1]:.1f} after"
        f" {SHOTS:,}": max(sizes) - sizes[0] <= MEMORY_TARGET
    }


def main() -> int:
    def judged(part: Callable[[], dict[str, bool]]) -> list[bool]:
        return [judge(part()) == 0]

    parts = memory, starting, fixed_cost, two_processes
    return run_parts({part.__name__: partial(judged, part) for part in parts})


if __name__ == "__main__":
    sys.exit(main())
