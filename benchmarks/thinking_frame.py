"""What a frame of the game costs while the expert thinks, from the start of its process.

Run it with `python -m benchmarks.thinking_frame`. It exits 1 if the target is missed.

A headset's frames come at 90 Hz, with no drawing, while the expert plays a rack. They are timed on
the wall clock, since waiting drops a frame just as work does. So leave the machine idle.
"""

import sys
import time
from statistics import median, quantiles

from benchmarks.break_frame import FRAME
from benchmarks.figures import verdict
from tests.support.wearer import Wearer

SCENE = 'rules = "eight-ball"\nopponent = "expert"\nseed = 1\n[state]\nplayer = 2'
SECONDS = 60


def main() -> int:
    wearer, costs = Wearer(SCENE), []
    with wearer.game.bar as bar:
        for _ in range(round(SECONDS / FRAME)):
            start, was_thinking = time.perf_counter(), bar.state.computer.is_thinking
            wearer.frame()
            cost = time.perf_counter() - start
            if was_thinking or bar.state.computer.is_thinking:
                costs.append(cost * 1e3)
            time.sleep(max(0.0, FRAME - cost))
    is_met = max(costs) < FRAME * 1e3
    print(
        f"{len(costs)} frames while it thought: median {median(costs):.2f} ms,"
        f" 99th percentile {quantiles(costs, n=100)[-1]:.2f} ms, worst {max(costs):.2f} ms;"
        f" target {FRAME * 1e3:.1f} ms: {verdict(is_met)}"
    )
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
