"""How well the computer plays, and how accurate the coach's stated chances are.

Run it with `python -m benchmarks.opponent [PART...]`. With no part it runs all, which takes about
two hours. It exits 1 if a target is missed. Intervals are Wilson's, at 95%. The levels were tuned
on seeds from 1000 up, which no part uses.
"""

import random
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import count, islice, pairwise
from statistics import mean, quantiles

from benchmarks.figures import report, run_parts
from benchmarks.soak import POOL_GAMES, RackChecker
from billiards_vr.api.self_play import PlayedShot, play_a_shot, play_to_rest
from billiards_vr.match.match import Match
from billiards_vr.model.events import Event, EventKind
from billiards_vr.model.moves import PlaceMove
from billiards_vr.model.players import Computer, Level
from billiards_vr.model.turns import InHand, Turn
from billiards_vr.opponent.levels import COACH, slips
from billiards_vr.opponent.planner import Planner
from billiards_vr.opponent.plans import Plan
from billiards_vr.rules.games import GAMES
from billiards_vr.rules.protocol import Rules
from billiards_vr.storage.scenes.scene import Scene

RACKS = 50
POSITIONS, STROKES = 160, 10  # that the coach is asked about, and that are played in each
BANDS = (0.0, 0.4, 0.6, 0.8, 0.9, 1.001)  # of its stated chances


def has_dropped(plan: Plan, events: Sequence[Event]) -> bool:
    sunk = [(event.ball, event.other) for event in events if event.kind is EventKind.POCKET]
    return plan.pot is not None and (plan.pot.ball, plan.pot.pocket) in sunk


def pots_made(shots: Sequence[PlayedShot]) -> list[bool]:
    return [has_dropped(s.plan, s.events) and not s.foul for s in shots if s.plan and s.plan.pot]


def clear_a_rack(player: Computer, seed: int) -> tuple[bool, list[PlayedShot], list[float]]:
    """It breaks, takes ball in hand on the open table, and must win without losing it.

    Returns whether it did, its shots, and the CPU time of each.
    """
    shots, seconds = [], []
    with Match(Scene(rules=GAMES["eight-ball"], seed=seed)) as match, closing(Planner()) as planner:
        play_a_shot(match, planner, (player, player))
        match.load(replace(match.snapshot(), turn=Turn(ball_in_hand=InHand.ANYWHERE)))
        while not (turn := match.state.turn).is_won and turn.player == 1:
            start = time.process_time()
            if shot := play_a_shot(match, planner, (player, player)):
                shots.append(shot)
            seconds.append(time.process_time() - start)
    return turn.is_won and turn.player == 1, shots, seconds


def clearances() -> Iterator[bool]:
    racks = [clear_a_rack(Level.EXPERT, seed) for seed in range(RACKS)]
    cleared = [is_cleared for is_cleared, _, _ in racks]
    shots = [shot for _, played, _ in racks for shot in played]
    seconds = [each for _, _, times in racks for each in times]
    yield report("Cleared from ball in hand", cleared, least=0.5)
    yield report("  Pots made, of those tried", pots_made(shots), least=0.85)
    print(
        f"  CPU time for a shot: mean {mean(seconds):.2f} s,"
        f" 95th percentile {quantiles(seconds, n=20)[-1]:.2f} s, worst {max(seconds):.2f} s;"
        f" at most {max(shot.plan.simulations for shot in shots if shot.plan)} simulations"
    )


def ladder(rules: Rules) -> Iterator[bool]:
    """Each level against the one below."""
    checker = RackChecker()
    shots: dict[Level, list[PlayedShot]] = {level: [] for level in Level}
    for lower, upper in pairwise(Level):
        racks = list(islice(checker.racks((upper, lower), rules, seed=2), RACKS))
        yield report(f"{rules}: {upper} beats {lower}", [r.winner == 1 for r in racks], least=0.7)
        for shot in (shot for rack in racks for shot in rack.shots):
            shots[(upper, lower)[shot.player - 1]].append(shot)
    for level, own in shots.items():
        limits = (0.2, 0.35) if level is Level.BEGINNER else ()
        yield report(f"  {level}: shots that sink a ball", [s.is_a_pot for s in own], *limits)
        least = 0.85 if level is Level.EXPERT else 0.0
        yield report(f"  {level}: pots made, of those tried", pots_made(own), least)
        report(f"  {level}: fouls", [shot.foul is not None for shot in own])
    yield not checker.faults


def coach_accuracy() -> Iterator[bool]:
    """Each advised pot is played on the live table, with the stroke error that the coach states."""
    errors = slips(random.Random(3))
    results: list[tuple[float, bool]] = []
    with Match(Scene()) as match, closing(Planner()) as planner:
        advised = ((table, planner.advise(table)) for table in _positions(planner))
        for table, advice in islice((pair for pair in advised if pair[1].plan.pot), POSITIONS):
            for slip in islice(errors, STROKES):
                match.load(table)
                if advice.plan.place:
                    play_to_rest(match, PlaceMove(advice.plan.place))
                radius = match.state.position.cue_radius
                events = play_to_rest(match, COACH.error.spoil(advice.plan.strike, slip, radius))
                is_fair = not match.state.ruling.foul
                results.append((advice.chance, has_dropped(advice.plan, events) and is_fair))
    for low, high in pairwise(BANDS):
        if band := [result for result in results if low <= result[0] < high]:
            stated = mean(chance for chance, _ in band)
            what = f"The coach said {low:.0%} to {high:.0%}, on average {stated:.1%}; dropped"
            yield report(
                what, [made for _, made in band], max(0.01, stated - 0.1), min(1.0, stated + 0.1)
            )


def _positions(planner: Planner) -> Iterator[Scene]:
    """As casual players leave them after every third shot, in each game."""
    with Match(Scene()) as match:
        for seed in count():
            match.load(Scene(rules=POOL_GAMES[seed % len(POOL_GAMES)], seed=seed))
            for number in count():
                play_a_shot(match, planner, (Level.CASUAL, Level.CASUAL))
                if match.state.turn.is_won:
                    break
                if number % 3 == 0 and not match.state.turn.choices:
                    yield match.snapshot()


PARTS: dict[str, Callable[[], Iterator[bool]]] = {
    "clearances": clearances,
    "coach": coach_accuracy,
    **{rules.name: partial(ladder, rules) for rules in POOL_GAMES},
}


def main() -> int:
    return run_parts(PARTS)


if __name__ == "__main__":
    sys.exit(main())
