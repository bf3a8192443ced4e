"""What `Position.play` costs beside pooltool 0.6.0, and how near it comes to exact play.

Run it with `python -m benchmarks.prediction`. It exits 1 if a target is missed.

Both sides get the same places, the same parameters and the cue ball's motion as our cue leaves it.
They take turns, and a shot's cost is its least CPU time. Ours is through the public names, and
includes reading the verdict, the events, the balls and the next position. pooltool's is only
`simulate`, in place. Neither includes making the position. A few slow shots raise pooltool's mean,
so the medians must meet the target too.
"""

import argparse
import platform
import random
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import degrees, dist, inf
from statistics import mean, median
from typing import Any

from benchmarks.figures import verdict
from benchmarks.pooltool_process import PooltoolProcess
from benchmarks.sampling import CUE_BALL, ShotSetup
from benchmarks.snooker_and_carom import round_the_table, snooker_break_off, snooker_pot
from billiards_vr import Position, Strike
from billiards_vr.model.balls import Ball
from billiards_vr.model.equipment import CAROM, NINE_FOOT, SNOOKER
from billiards_vr.model.lines import bearing
from billiards_vr.model.moves import LaunchMove, StrikeMove
from billiards_vr.model.placing import obstruction
from billiards_vr.model.space import Point, Vec3
from billiards_vr.model.table import TableSpec
from billiards_vr.rules.games import usual_game
from billiards_vr.rules.racks import full_rack

SHOTS = 20  # of each kind
ROUNDS = 4
RUNS = 2  # in a row, as the first finds the processor's caches full of the other side
PLACE_TARGET = 0.003  # m from the exact result
NUDGE = 1e-6  # degrees; a shot is chaotic if so much aim moves an exact result by the target
POOLTOOLS_PHYSICS = {"cushion_restitution": 0.85}

Places = dict[Ball, Point]
Stroke = tuple[Places, StrikeMove]


@dataclass(slots=True)
class TimedShot:
    table: TableSpec
    position: Position
    strike: Strike
    theirs: ShotSetup
    our_time: float = inf
    their_time: float = inf
    making_time: float = inf
    our_events: int = 0
    their_events: int = 0


def heading(start: Point, end: Point) -> float:
    return degrees(bearing(start, end))


def scattered(rng: random.Random, count: int) -> Places:
    places: Places = {}
    while len(places) < count:
        place = rng.uniform(-1.2, 1.2), rng.uniform(-0.58, 0.58)
        ball = list(NINE_FOOT.balls)[len(places)]
        if not obstruction(NINE_FOOT, ball, place, places):
            places[ball] = place
    return places


def try_at_a_pot(rng: random.Random, count: int) -> Stroke:
    """The thickest cut of the 1 into a pocket, with some spin and a cue lifted over the rail."""
    places = scattered(rng, count)
    cue, one = places[CUE_BALL], Vec3(*places[Ball(1)])

    def cut(hole: Point) -> float:
        return abs((heading(one.plan, hole) - heading(cue, one.plan) + 180) % 360 - 180)

    line = Vec3(*min(NINE_FOOT.holes.values(), key=cut)) - one
    ghost = one - line * (NINE_FOOT.balls.diameter / line.length)
    return places, StrikeMove(
        aim=heading(cue, ghost.plan),
        speed=rng.uniform(1.0, 3.0),
        side=rng.gauss(0.0, 0.05),
        top=rng.uniform(-0.4, 0.4),
        elevation=rng.uniform(2.0, 6.0),
    )


def hard_break(rng: random.Random) -> Stroke:
    """The cue ball leaves at 11 m/s."""
    cue = (NINE_FOOT.head_string, rng.uniform(-0.4, 0.4))
    strike = StrikeMove(heading(cue, NINE_FOOT.foot_spot), speed=8.4, elevation=3.0)
    return full_rack(NINE_FOOT, rng) | {CUE_BALL: cue}, strike


KINDS: dict[str, Callable[[random.Random], Stroke]] = {
    "Two balls": lambda rng: try_at_a_pot(rng, 2),
    "Mid-game, 10 balls": lambda rng: try_at_a_pot(rng, 10),
    "Break": hard_break,
}


KINDS_BY_TABLE: dict[TableSpec, dict[str, Callable[[random.Random], Stroke]]] = {
    NINE_FOOT: KINDS,
    SNOOKER: {"Snooker, 22 balls": snooker_pot, "Snooker break-off": snooker_break_off},
    CAROM: {"Three-cushion": round_the_table},
}
USUAL_TARGET = 1 / 4  # of pooltool's time
TIME_TARGETS = {"Mid-game, 10 balls": 1 / 10, "Break": 1 / 10}


def position_of(places: Places, table: TableSpec = NINE_FOOT) -> Position:
    if table is not NINE_FOOT:
        return Position(rules=usual_game(table).name, balls=places, physics=POOLTOOLS_PHYSICS)
    is_break = len(places) == len(NINE_FOOT.balls)
    return Position(rules="eight-ball", balls=places, break_=is_break, physics=POOLTOOLS_PHYSICS)


def timed_shot(table: TableSpec, places: Places, stroke: StrikeMove) -> TimedShot:
    position, strike = position_of(places, table), Strike(**vars(stroke))
    cue = position.play(strike).trajectory(rate=1)[table.balls.cue_balls[0]]
    launch = LaunchMove(Vec3(*cue.velocity[0, :2].tolist()), Vec3(*cue.spin[0].tolist()))
    return TimedShot(table, position, strike, ShotSetup(places, launch))


def time_both(pooltool: PooltoolProcess, shot: TimedShot) -> None:
    for _ in range(RUNS):
        start = time.thread_time()
        position = position_of(dict(shot.theirs.balls), shot.table)  # with nothing worked out yet
        began = time.thread_time()
        played = position.play(shot.strike)
        events, *_ = played.events, played.balls, played.verdict, played.after
        shot.our_time = min(shot.our_time, time.thread_time() - began)
        shot.making_time, shot.our_events = min(shot.making_time, began - start), len(events)
    for _ in range(RUNS):
        seconds, shot.their_events = pooltool.time(shot.theirs)
        shot.their_time = min(shot.their_time, seconds)


def farthest(a: Mapping[Any, Sequence[float]], b: Mapping[Any, Sequence[float]]) -> float:
    if a.keys() != b.keys():
        return inf
    return max((dist(a[ball], b[ball]) for ball in a), default=0.0)


def prediction_error(position: Position, strike: Strike) -> tuple[float, bool]:
    """How far the prediction's worst ball is from the exact one, and whether that is chaotic."""
    exact = position.play(strike, exact=True).balls
    nudged = (replace(strike, aim=strike.aim + nudge) for nudge in (-NUDGE, NUDGE))
    is_chaotic = any(
        farthest(exact, position.play(stroke, exact=True).balls) > PLACE_TARGET for stroke in nudged
    )
    return farthest(exact, position.play(strike).balls), is_chaotic


def report(kind: str, shots: list[TimedShot]) -> bool:
    """Print a kind's figures. Returns whether its targets are met."""
    print(kind)
    is_fast, target = True, TIME_TARGETS.get(kind, USUAL_TARGET)
    for title, average in (("Median", median), ("Mean", mean)):
        ours = average([shot.our_time for shot in shots])
        theirs = average([shot.their_time for shot in shots])
        is_fast &= (is_met := ours <= target * theirs)
        print(
            f"  {title} time: {ours * 1e3:.2f} ms, pooltool {theirs * 1e3:.2f} ms;"
            f" ratio {ours / theirs:.3f}, target {target:g}: {verdict(is_met)}"
        )
    ratios = [shot.our_time / shot.their_time for shot in shots]
    errors = [prediction_error(shot.position, shot.strike) for shot in shots]
    steady = [distance for distance, is_chaotic in errors if not is_chaotic]
    is_accurate = bool(steady) and max(steady) <= PLACE_TARGET
    print(
        f"  Ratio shot by shot: median {median(ratios):.2f},"
        f" {min(ratios):.2f} to {max(ratios):.2f};"
        f" {sum(ratio > target for ratio in ratios)} over the target\n"
        f"  Making the position: median {median(s.making_time for s in shots) * 1e3:.2f} ms\n"
        f"  Impacts and pots: {sum(shot.our_events for shot in shots)},"
        f" pooltool {sum(shot.their_events for shot in shots)}\n"
        f"  From exact: {max(steady, default=inf) * 1e3:.4f} mm at worst in the {len(steady)} that"
        f" are not chaotic, target {PLACE_TARGET * 1e3:g}: {verdict(is_accurate)};"
        f" {sum(distance <= PLACE_TARGET for distance, _ in errors)} of all are within it"
    )
    return is_fast and is_accurate


def measure(table: TableSpec) -> bool:
    kinds = {
        kind: [timed_shot(table, *make(random.Random(seed))) for seed in range(SHOTS)]
        for kind, make in KINDS_BY_TABLE[table].items()
    }
    with PooltoolProcess(table) as pooltool:
        for shot in [shot for shots in kinds.values() for shot in shots] * ROUNDS:
            time_both(pooltool, shot)  # the first round warms both sides
    verdicts = [report(kind, shots) for kind, shots in kinds.items()]
    return all(verdicts)


def main() -> int:
    names = [table.name for table in KINDS_BY_TABLE]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", nargs="+", choices=names, default=names)
    chosen, runs = parser.parse_args().tables, ROUNDS * RUNS
    print(f"{SHOTS} shots of a kind, least of {runs} runs; Python {platform.python_version()}")
    verdicts = [measure(table) for table in KINDS_BY_TABLE if table.name in chosen]
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
