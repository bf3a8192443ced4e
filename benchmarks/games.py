"""How the computer plays any game: the ladder of levels, runs and averages, and thinking time.

Run it with `python -m benchmarks.games [GAME...]`; `--help` lists its options. It exits 1 if a
target is missed. Intervals are at 95%: Wilson's for shares, and a bootstrap's for averages.

A match is one rack, frame or short game, and the breaks go round. At cutthroat each level has two
of the three seats in every other rack, so two equal levels would each win half.

The matches are also a soak: every shot gets the checks of `benchmarks.soak`, and a fault is a miss.
"""

import argparse
import random
import sys
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import islice, pairwise
from pathlib import Path
from statistics import fmean, quantiles
from typing import NamedTuple

from benchmarks.figures import report, verdict
from benchmarks.soak import RackChecker
from billiards_vr.api.self_play import PlayedRack, names_of, openings, play_a_rack
from billiards_vr.match.match import Match
from billiards_vr.model.options import Options
from billiards_vr.model.players import COMPUTERS, Computer, Level
from billiards_vr.opponent.planner import Planner
from billiards_vr.opponent.plans import Attempt, Decision
from billiards_vr.rules.games import GAMES
from billiards_vr.rules.protocol import Rules
from billiards_vr.storage.scenes.scene import Bot, Scene

USUAL_GAMES = ("blackball", "six-red", "snooker", "straight-pool", "cutthroat", "three-cushion")
SHORT_GAMES = {"straight-pool": 30, "three-cushion": 10}  # points
LEAST_WINS, MOST_THINKING = 0.7, 2.0
A_GOOD_BREAK = 30
# The expert's targets.
LEAST_GOOD_BREAKS = {"snooker": 0.5}
LEAST_RUN = {"straight-pool": 15.0}
LEAST_AVERAGE = {"three-cushion": 0.8}

_RESAMPLES = 2000

Pair = tuple[Computer, Computer]


class Inning(NamedTuple):
    points: int
    is_cut_short: bool
    """By the end of the game, and not by a miss."""


@dataclass
class Performance:
    """One level's, in one game."""

    innings: list[Inning] = field(default_factory=list)
    best_runs: list[int] = field(default_factory=list)
    fouls: list[bool] = field(default_factory=list)

    def add(self, rack: PlayedRack, side: int) -> None:
        innings = list(innings_of(rack, side))
        self.innings += innings
        self.best_runs.append(max((inning.points for inning in innings), default=0))
        self.fouls += [shot.foul is not None for shot in rack.shots if shot.player == side]


class TimedPlanner(Planner):
    def __init__(self) -> None:
        super().__init__()
        self.seconds: dict[tuple[str, Computer | Bot], list[float]] = defaultdict(list)
        """Of CPU time for each shot, by game and player."""

    def decide(self, scene: Scene, level: Computer | Bot) -> Decision:
        start = time.process_time()
        if isinstance(decision := super().decide(scene, level), Attempt):
            self.seconds[scene.rules.name, level].append(time.process_time() - start)
        return decision


def innings_of(rack: PlayedRack, side: int) -> Iterator[Inning]:
    """The points are those that were scored, with no penalties either way."""
    run = 0
    for shot in rack.shots:
        if shot.player == side and shot.points:
            run += shot.points
        elif shot.player == side or run:
            yield Inning(run, is_cut_short=shot.player != side)
            run = 0
    if run:
        yield Inning(run, is_cut_short=True)


def shortened(rules: Rules, points: int | None = None) -> Rules:
    return rules.with_options(Options(play_to=points or SHORT_GAMES.get(rules.name, 0)))


def matches(
    planner: Planner, pair: Pair, rules: Rules, seed: int, checker: RackChecker
) -> Iterator[tuple[Sequence[Computer], PlayedRack]]:
    """Without end, each with its seating."""
    with Match(Scene.on(rules.table)) as match:
        for number, opening in enumerate(openings(pair, rules, rules.table, seed)):
            seats = (*pair, pair[number % 2])[: rules.sides]
            opening = replace(opening, players=names_of(seats))
            rack = play_a_rack(match, planner, seats, opening, seed, checker.watch)
            checker.end_rack()
            yield seats, rack


def ladder(planner: TimedPlanner, rules: Rules, options: argparse.Namespace) -> Iterator[bool]:
    performances: dict[Computer, Performance] = defaultdict(Performance)
    checker = RackChecker(options.faults)
    for pair in options.pairs:
        wins, start = [], time.process_time()
        played = matches(planner, pair, rules, options.seed, checker)
        for seats, rack in islice(played, options.matches):
            wins.append(seats[rack.winner - 1] is pair[0])
            for side, level in enumerate(seats, 1):
                performances[level].add(rack, side)
            print(f"    {len(wins)}: {_in_brief(rack)}", flush=True)
            is_even = len(wins) % 2 == 0  # so that neither has had more breaks, or more seats
            if is_even and time.process_time() - start > 60 * options.minutes:
                break
        if pair[0] is not pair[1]:
            yield report(f"{rules}: {pair[0]} beats {pair[1]}", wins, LEAST_WINS)
    for level, performance in performances.items():
        yield from _report_performance(
            rules.name if level is Level.EXPERT else "", level, performance
        )
        seconds = planner.seconds[rules.name, level]
        print(
            f"  {level}: thinks for {fmean(seconds):.3f} s a shot, and {max(seconds):.2f} at most"
        )
    print(f"{rules}: {checker}: {verdict(not checker.faults)}", flush=True)
    yield not checker.faults


def _in_brief(rack: PlayedRack) -> str:
    words = f"{rack.scene.names[rack.winner - 1]} wins in {len(rack.shots)} shots"
    if rack.end and rack.scene.rules.is_for_points:
        return f"{words}; points {rack.end.points}, best runs {rack.end.best_runs}"
    return words


def _report_performance(game: str, level: Computer, performance: Performance) -> Iterator[bool]:
    """`game` names the targets that hold for it."""
    report(f"  {level}: fouls", performance.fouls)
    if not any(performance.best_runs):
        return
    every = [(inning.points, 1) for inning in performance.innings]
    yield _report_ratio(f"  {level}: points an inning", every, LEAST_AVERAGE.get(game))
    runs = [inning for inning in performance.innings if inning.points]
    begun = [(run.points, 1) for run in runs]
    _report_ratio(f"  {level}: points a run, counting those cut short as over", begun, None)
    # A run that the game's end cut short has given points, but no miss.
    ended = [(run.points, int(not run.is_cut_short)) for run in runs]
    yield _report_ratio(f"  {level}: points for each run that ended", ended, LEAST_RUN.get(game))
    print(f"  {level}: best runs {sorted(performance.best_runs, reverse=True)[:10]}")
    if game in LEAST_GOOD_BREAKS:
        good = [best >= A_GOOD_BREAK for best in performance.best_runs]
        yield report(f"  {level}: a break of {A_GOOD_BREAK}", good, LEAST_GOOD_BREAKS[game])


def _report_ratio(what: str, pairs: Sequence[tuple[int, int]], least: float | None) -> bool:
    """Of the sum of the first parts to that of the second, which is taken to be at least 1."""

    def ratio(sample: Sequence[tuple[int, int]]) -> float:
        return sum(above for above, _ in sample) / max(1, sum(below for _, below in sample))

    rng, is_met = random.Random(0), least is None or ratio(pairs) >= least
    again = [ratio(rng.choices(pairs, k=len(pairs))) for _ in range(_RESAMPLES)]
    low, *_, high = quantiles(again, n=40)
    counts = f"{sum(above for above, _ in pairs)} in {sum(below for _, below in pairs)}"
    target = f"; target {least:g}: {verdict(is_met)}" if least else ""
    print(f"{what}: {counts}, {ratio(pairs):.2f} ({low:.2f} to {high:.2f}){target}", flush=True)
    return is_met


def thinking(planner: TimedPlanner, options: argparse.Namespace) -> Iterator[bool]:
    """The expert's mean time for a shot, beside that of racks of eight-ball against itself."""
    games = [game for game, level in planner.seconds if level is Level.EXPERT]
    if not (games and options.eight_ball):
        return
    pair, checker = (Level.EXPERT, Level.EXPERT), RackChecker(options.faults)
    played = matches(planner, pair, GAMES["eight-ball"], options.seed, checker)
    list(islice(played, options.eight_ball))
    yield not checker.faults
    usual = planner.seconds["eight-ball", Level.EXPERT]
    print(f"eight-ball: the expert thinks for {fmean(usual):.3f} s, over {len(usual)} shots")
    for game in games:
        seconds = planner.seconds[game, Level.EXPERT]
        is_met = (ratio := fmean(seconds) / fmean(usual)) <= MOST_THINKING
        times = f"{ratio:.2f} times that, over {len(seconds)} shots"
        print(f"{game}: {times}; target {MOST_THINKING:g}: {verdict(is_met)}")
        yield is_met


def _pair(text: str) -> Pair:
    first, _, second = text.partition(":")
    if first not in COMPUTERS or second not in COMPUTERS:
        raise argparse.ArgumentTypeError(f"{text!r} is not two players, as in expert:strong")
    return COMPUTERS[first], COMPUTERS[second]


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.games", description=__doc__)
    parser.add_argument("games", nargs="*", metavar="GAME", help=", ".join(USUAL_GAMES))
    steps = [(upper, lower) for lower, upper in pairwise(Level)]
    about = "the better first; default: each level and the one below"
    parser.add_argument("--pairs", nargs="+", type=_pair, default=steps, metavar="A:B", help=about)
    parser.add_argument("--matches", type=int, default=20, help="of each pair; default: 20")
    about = "stop a pair after so much CPU time, at an even number of matches"
    parser.add_argument("--minutes", type=float, default=float("inf"), help=about)
    parser.add_argument("--play-to", type=int, metavar="POINTS", help=f"default: {SHORT_GAMES}")
    parser.add_argument("--seed", type=int, default=2, help="levels are tuned on 1000 and up")
    about = "to time the expert against; 0 leaves that out; default: 4"
    parser.add_argument("--eight-ball", type=int, default=4, metavar="RACKS", help=about)
    about = "write each match that has a fault there, as a scene"
    parser.add_argument("--faults", type=Path, metavar="FOLDER", help=about)
    options = parser.parse_args()
    refereed = [name for name, rules in GAMES.items() if rules.has_referee]
    if unknown := [name for name in options.games if name not in refereed]:
        parser.error(f"{unknown[0]} is not one of {', '.join(refereed)}")
    if options.matches < 1:
        parser.error("--matches must be at least 1")
    if options.faults and not options.faults.is_dir():
        parser.error(f"--faults: {options.faults} is not a folder")
    verdicts: list[bool] = []
    with closing(TimedPlanner()) as planner:
        for name in options.games or USUAL_GAMES:
            verdicts += ladder(planner, shortened(GAMES[name], options.play_to), options)
        verdicts += thinking(planner, options)
    print(f"{time.process_time():.0f} s of CPU time")
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
