"""The computer against itself, a rack at a time, on a table that runs as live play does."""

import random
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass

from billiards_vr.match.match import Match
from billiards_vr.model.balls import Ball
from billiards_vr.model.events import Event, EventKind
from billiards_vr.model.moves import Move, Place
from billiards_vr.model.turns import Names, Turn
from billiards_vr.opponent.planner import Planner
from billiards_vr.opponent.plans import Attempt, Plan
from billiards_vr.rules.fouls import Foul
from billiards_vr.storage.crash_reports import repeated_by
from billiards_vr.storage.layout import bar_layout
from billiards_vr.storage.players import Level, told_apart
from billiards_vr.storage.scenes.scene import RuleSet, Scene

Levels = tuple[Level, Level]


@dataclass(frozen=True)
class PlayedShot:
    """One shot."""

    player: int
    plan: Plan
    events: tuple[Event, ...]
    foul: Foul | None
    is_a_pot: bool
    """Whether it legally sank a ball: the shooter played on, or won."""


@dataclass(frozen=True)
class PlayedRack:
    scene: Scene
    """It plays the rack again, exactly."""
    winner: int
    reason: str
    shots: tuple[PlayedShot, ...]


def names_of(levels: Levels) -> Names:
    return told_apart((levels[0].capitalize(), levels[1].capitalize()))


def racks(
    levels: Levels, rules: RuleSet, seed: int, watch: Callable[[Match], None] = lambda match: None
) -> Iterator[PlayedRack]:
    """Without end. Breaks alternate. `watch` is called after each shot."""
    rng = random.Random(seed)
    names = names_of(levels)
    with (
        Match(Scene(), bar_layout()) as match,
        closing(Planner()) as planner,
        repeated_by(lambda: match.history.scene, f"The match had --seed {seed}"),
    ):
        while True:
            for breaker in (1, 2):
                seed, turn = rng.getrandbits(32), Turn.of_a_break(breaker)
                match.load(Scene(rules=rules, seed=seed, players=names, turn=turn))
                shots = []
                while not match.standing.result:
                    shots.append(play_a_shot(match, planner, levels))
                    watch(match)
                reason = match.standing.reason or ""
                yield PlayedRack(match.history.scene, _turn(match).player, reason, tuple(shots))


def play_a_shot(match: Match, planner: Planner, levels: Levels) -> PlayedShot:
    """Whoever is up answers the referee, until one of them shoots."""
    while True:
        player = _turn(match).player
        decision = planner.decide(match.snapshot(), levels[player - 1])
        if isinstance(decision, Attempt):
            break
        make(match, decision)
    if decision.plan.place:
        make(match, Place(decision.plan.place))
    events = make(match, decision.strike)
    assert match.refereeing is not None
    ruling = match.refereeing.ruling
    has_sunk = any(e.kind is EventKind.POCKET and e.ball is not Ball.CUE for e in events)
    is_a_pot = has_sunk and not ruling.foul and ruling.turn.player == player
    return PlayedShot(player, decision.plan, events, ruling.foul, is_a_pot)


def make(match: Match, move: Move) -> tuple[Event, ...]:
    """Make a move, and let the table come to rest."""
    match.play(move)
    while not match.world.at_rest:
        match.step(idle_until=match.world.ticks)
    return tuple(match.take_events())


def _turn(match: Match) -> Turn:
    assert match.refereeing is not None
    return match.refereeing.turn
