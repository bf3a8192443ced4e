"""Whether a scene with ten times the moves takes ten times the time and memory, and no more.

Run it with `python -m benchmarks.long_scene`, on Linux. It exits 1 if a target is missed.

Each scene goes through `simulate --json` in a process of its own, and the least of 3 runs counts.
What a scene with no moves costs is taken off the CPU time and the peak of resident memory.
"""

import os
import subprocess
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path

from benchmarks.figures import judge

FEW, MANY = 1_000, 10_000
MOST = 12.5  # times the cost; a quarter over proportion is allowed for the machine's noise

_RUNS = 3
_TABLE = 'rules = "house"\n[balls]\ncue = [0, 0]\n3 = [0.08, 0]\n8 = [1, 0]\n12 = [-1, 0.3]\n'
_ROUND = (  # each kind of move that house rules allow; it ends with a new rack
    "place = [-0.9, 0]",
    "drop = { ball = 3, at = [-0.82, 0.01, 0.04] }",
    "strike = { aim = 0, speed = 0.15, top = 0.2 }",
    "pick = 12",
    'drop = { ball = 12, pocket = "side-left" }',
    "place = [-0.9, 0.3]",
    "launch = { velocity = [0, -0.1, 0] }",
    "wait = 1",
    'drop = { ball = 8, pocket = "foot-left" }',
    "wait = 11",
)


def cost(moves: int) -> tuple[float, float]:
    """Seconds, and MB."""
    with tempfile.TemporaryDirectory() as folder:
        entries = (f"[[moves]]\n{move}\n" for move in islice(cycle(_ROUND), moves))
        (path := Path(folder, "long.toml")).write_text(_TABLE + "".join(entries), "utf-8")
        command = [sys.executable, "-m", "billiards_vr", "simulate", "--json", str(path)]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
            _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"The scene of {moves} moves did not play: MISSED")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6


def least_cost(moves: int) -> tuple[float, float]:
    times, memories = zip(*(cost(moves) for _ in range(_RUNS)), strict=True)
    return min(times), min(memories)


def main() -> int:
    results, costs = {}, zip(*map(least_cost, (0, FEW, MANY)), strict=True)
    for (title, unit), (start, few, many) in zip(
        (("Time", "s"), ("Memory", "MB")), costs, strict=True
    ):
        ratio = (many - start) / (few - start)
        line = (
            f"{title}: {few - start:.1f} {unit} for {FEW:,} moves, {many - start:.1f} for {MANY:,}"
        )
        results[f"{line}; ratio {ratio:.1f}, target {MOST}"] = ratio <= MOST
    return judge(results)


if __name__ == "__main__":
    sys.exit(main())
