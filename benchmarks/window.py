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

from benchmarks.figures import verdict
from benchmarks.visits import (
    Visit,
    find_foobillard,
    visit_foobillard,
    visit_pooltool,
    visit_the_bar,
)

ROUNDS = 3
GAMES: dict[str, Callable[[Path], Visit]] = {
    "high": partial(visit_the_bar, "high"),
    "low": partial(visit_the_bar, "low"),
    "pooltool": visit_pooltool,
    "FooBillard++": visit_foobillard,
}


@dataclass(frozen=True)
class Costs:
    first_view: float | None  # seconds of CPU a frame
    aiming: float
    launch: float  # seconds
    memory: float  # bytes

    @classmethod
    def of(cls, visits: list[Visit]) -> Self:
        first_views = [visit.first_view.cpu for visit in visits if visit.first_view]
        return cls(
            median(first_views) if first_views else None,
            median(visit.aiming.cpu for visit in visits),
            median(visit.launch for visit in visits),
            median(visit.memory for visit in visits),
        )

    @property
    def frame(self) -> float:
        """In the dearer view."""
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

    visits = visit_in_turn()
    if pictures:
        for name, (*_, last) in visits.items():
            last.aiming.picture.save(pictures / f"{name}-aiming.png")
            if last.first_view:
                last.first_view.picture.save(pictures / f"{name}-first-view.png")
    costs = {name: Costs.of(visits[name]) for name in GAMES}
    tabulate(costs)
    return 0 if judge(costs) else 1


def visit_in_turn() -> dict[str, list[Visit]]:
    visits: dict[str, list[Visit]] = {name: [] for name in GAMES}
    with TemporaryDirectory() as homes:
        for number in range(ROUNDS + 1):
            print(f"Round {number} of {ROUNDS}" if number else "Warming up", file=sys.stderr)
            for name, visit in GAMES.items():
                home = Path(homes, name)
                home.mkdir(exist_ok=True)
                visits[name].append(visit(home))
    return {name: warm for name, (_, *warm) in visits.items()}


def tabulate(costs: dict[str, Costs]) -> None:
    print(
        f"{'CPU a frame':>37}\n{'':13}{'first view':>12}{'aiming':>12}{'launch':>10}{'memory':>11}"
    )
    for name, cost in costs.items():
        first_view = f"{cost.first_view * 1e3:.0f} ms" if cost.first_view else ""
        print(
            f"{name:13}{first_view:>12}{cost.aiming * 1e3:9.0f} ms"
            f"{cost.launch:8.2f} s{cost.memory / 2**20:7.0f} MiB"
        )


def judge(costs: dict[str, Costs]) -> bool:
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
    for title, ratio, most in targets:
        print(f"{title:32}{ratio:5.2f}, at most {most:.2f}: {verdict(ratio <= most)}")
    return all(ratio <= most for _, ratio, most in targets)


if __name__ == "__main__":
    sys.exit(main())
