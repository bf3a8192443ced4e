"""How well the pub's regulars play.

Run it with `python -m benchmarks.ladder [PART...]`. With no part it runs all, which takes most of
an hour. It exits 1 if a target is missed. They were tuned on seeds from 1000 up, which none uses.
"""

import json
import sys
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from statistics import mean, median

from benchmarks.figures import report, run_parts, verdict
from benchmarks.first_release import run_worker
from benchmarks.first_release_source import first_release_source
from benchmarks.opponent import clear_a_rack, pots_made
from billiards_vr.api.self_play import racks
from billiards_vr.model.equipment import NINE_FOOT
from billiards_vr.model.players import Level, Regular
from billiards_vr.model.shot_kinds import ShotKind
from billiards_vr.rules.games import GAMES
from billiards_vr.storage.record.rating import RACKS_OF_THE_REGULARS

RACKS = 100
EIGHT_BALL = GAMES["eight-ball"]
_TIMED_EVERY = 10  # racks, the first release's expert clears one too


def against_two_below(regular: Regular) -> Iterator[bool]:
    """The one two rungs below. The lowest two play the beginner, which anchors the ratings."""
    other, *_ = RACKS_OF_THE_REGULARS[regular]
    played = list(islice(racks((regular, other), EIGHT_BALL, NINE_FOOT, seed=2), RACKS))
    least = 0.65 if isinstance(other, Regular) else 0.0
    yield report(f"{regular} beats {other}", [rack.winner == 1 for rack in played], least)
    shots = [shot for rack in played for shot in rack.shots if shot.player == 1]
    report("  Pots made, of those tried", pots_made(shots))
    plans = [shot.plan for shot in shots if shot.plan and shot.plan.kind is not ShotKind.BREAK]
    banks, safeties = (mean(p.kind is k for p in plans) for k in (ShotKind.BANK, ShotKind.SAFETY))
    print(
        f"  Median speed {median(plan.strike.speed for plan in plans):.1f} m/s;"
        f" side on {mean(bool(plan.strike.side) for plan in plans):.0%};"
        f" banks {banks:.0%}; safeties {safeties:.0%}",
        flush=True,
    )


def against_the_expert() -> Iterator[bool]:
    played = islice(racks((Regular.ACE, Level.EXPERT), EIGHT_BALL, NINE_FOOT, seed=2), RACKS)
    yield report("ace beats expert", [rack.winner == 1 for rack in played], least=0.51)


def clearances() -> Iterator[bool]:
    first = first_release_source()
    cleared: list[bool] = []
    ours: list[float] = []
    theirs: list[float] = []
    for seed in range(RACKS):
        is_cleared, _, seconds = clear_a_rack(Regular.ACE, seed)
        cleared.append(is_cleared)
        ours += seconds
        if seed % _TIMED_EVERY == 0:
            theirs += json.loads(run_worker("expert", first, words=[str(seed)]))
    yield report("Cleared from ball in hand", cleared, least=0.75)
    for name, average in (("mean", mean), ("median", median)):
        ratio = average(ours) / average(theirs)
        print(
            f"  CPU time for a shot, {name}: {average(ours):.2f} s, against {average(theirs):.2f} s"
            f" for the first release's expert: {ratio:.2f}; at most 1: {verdict(ratio <= 1)}"
        )
        yield ratio <= 1


PARTS: dict[str, Callable[[], Iterator[bool]]] = {
    **{regular.value: partial(against_two_below, regular) for regular in Regular},
    "expert": against_the_expert,
    "clearances": clearances,
}


def main() -> int:
    return run_parts(PARTS)


if __name__ == "__main__":
    sys.exit(main())
