"""What the real window costs under software rendering, beside pooltool's and FooBillard++'s.

Run it with `python -m benchmarks.window`. It exits 1 if a target is missed. It needs Linux, and
Debian's xvfb, xdotool and foobillardplus.

The games are launched in turn, each on its own Xvfb at 1280x720 and with a home of its own. The
first round only warms their caches; each figure is the median of the other rounds.
"""

import argparse
import shutil
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Self

from benchmarks.figures import judge
from benchmarks.window_runs import (
    WindowRun,
    find_foobillard,
    run_at_quality,
    run_foobillard,
    run_pooltool,
)

ROUNDS = 3
PROGRAMS: dict[str, Callable[[Path], WindowRun]] = {
    "high": partial(run_at_quality, "high"),
    "low": partial(run_at_quality, "low"),
    "pooltool": run_pooltool,
    "FooBillard++": run_foobillard,
}


@dataclass(frozen=True)
class WindowCosts:
    first_view: float | None  # seconds of CPU a frame
    aiming: float
    launch: float  # seconds
    memory: float  # bytes

    @classmethod
    def of(cls, runs: list[WindowRun]) -> Self:
        first_views = [run.first_view.cpu for run in runs if run.first_view]
        return cls(
            median(first_views) if first_views else None,
            median(run.aiming.cpu for run in runs),
            median(run.launch for run in runs),
            median(run.memory for run in runs),
        )

    @property
    def frame(self) -> float:
        """The worse of the two views."""
        return max(self.aiming, self.first_view or 0.0)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.window", description=__doc__)
    parser.add_argument("--pictures", type=Path, metavar="DIR", help="save each view as measured")
    pictures = parser.parse_args().pictures
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        raise SystemExit("this needs Xvfb and xdotool; Debian's packages are xvfb and xdotool")
    find_foobillard()  # now, and not after the others have been measured
    if pictures:
        pictures.mkdir(parents=True, exist_ok=True)

    runs = run_in_turn()
    if pictures:
        for name, (*_, last) in runs.items():
            last.aiming.picture.save(pictures / f"{name}-aiming.png")
            if last.first_view:
                last.first_view.picture.save(pictures / f"{name}-first-view.png")
    costs = {name: WindowCosts.of(runs[name]) for name in PROGRAMS}
    tabulate(costs)
    return judge_ratios(costs)


def run_in_turn() -> dict[str, list[WindowRun]]:
    runs: dict[str, list[WindowRun]] = {name: [] for name in PROGRAMS}
    with TemporaryDirectory() as homes:
        for number in range(ROUNDS + 1):
            print(f"Round {number} of {ROUNDS}" if number else "Warming up", file=sys.stderr)
            for name, run in PROGRAMS.items():
                home = Path(homes, name)
                home.mkdir(exist_ok=True)
                runs[name].append(run(home))
    return {name: warm for name, (_, *warm) in runs.items()}


def tabulate(costs: dict[str, WindowCosts]) -> None:
    print(
        f"{'CPU a frame':>37}\n{'':13}{'first view':>12}{'aiming':>12}{'launch':>10}{'memory':>11}"
    )
    for name, cost in costs.items():
        first_view = f"{cost.first_view * 1e3:.0f} ms" if cost.first_view else ""
        print(
            f"{name:13}{first_view:>12}{cost.aiming * 1e3:9.0f} ms"
            f"{cost.launch:8.2f} s{cost.memory / 2**20:7.0f} MiB"
        )


def judge_ratios(costs: dict[str, WindowCosts]) -> int:
    high, low, pooltool = costs["high"], costs["low"], costs["pooltool"]
    targets = [
        ("CPU a frame, high / pooltool", high.frame / pooltool.frame, 1 / 5),
        ("CPU a frame, low / FooBillard++", low.frame / costs["FooBillard++"].frame, 2),
        ("Launch, high / pooltool", high.launch / pooltool.launch, 1 / 3),
        ("Launch, low / pooltool", low.launch / pooltool.launch, 1 / 3),
        ("Memory, high / pooltool", high.memory / pooltool.memory, 1 / 2),
        ("Memory, low / pooltool", low.memory / pooltool.memory, 1 / 2),
    ]
    print()
    return judge(
        {
            f"{title:32}{ratio:5.2f}, at most {most:.2f}": ratio <= most
            for title, ratio, most in targets
        }
    )


if __name__ == "__main__":
    sys.exit(main())
