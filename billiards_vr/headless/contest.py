"""The computer against itself, a rack at a time, on a table that runs as live play does."""

import random
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass

from billiards_vr.match.match import Match
from billiards_vr.opponent.answers import Attempt, Plan
from billiards_vr.opponent.mind import Mind
from billiards_vr.rules.fouls import Foul
from billiards_vr.saves.incidents import repeated_by
from billiards_vr.scene.layout import bar_layout
from billiards_vr.scene.players import Level, told_apart
from billiards_vr.scene.scenes import RuleSet, Scene
from billiards_vr.table.balls import Ball
from billiards_vr.table.events import Event, EventKind
from billiards_vr.table.moves import Move, Place
from billiards_vr.table.turns import Names, Turn

Levels = tuple[Level, Level]


@dataclass(frozen=True)
class Played:
    """One shot."""

    player: int
    plan: Plan
    events: tuple[Event, ...]
    foul: Foul | None
    is_a_pot: bool
    """Whether it legally sank a ball: the shooter played on, or won."""


@dataclass(frozen=True)
class Rack:
    scene: Scene
    """It plays the rack again, exactly."""
    winner: int
    reason: str
    shots: tuple[Played, ...]


def names_of(levels: Levels) -> Names:
    return told_apart((levels[0].capitalize(), levels[1].capitalize()))


def racks(
    levels: Levels, rules: RuleSet, seed: int, watch: Callable[[Match], None] = lambda match: None
) -> Iterator[Rack]:
    """Without end. Breaks alternate. `watch` is called after each shot."""
    chance = random.Random(seed)
    names = names_of(levels)
    with (
        Match(Scene(), bar_layout()) as match,
        closing(Mind()) as mind,
        repeated_by(lambda: match.record.scene, f"The match had --seed {seed}"),
    ):
        while True:
            for breaker in (1, 2):
                seed, turn = chance.getrandbits(32), Turn.of_a_break(breaker)
                match.load(Scene(rules=rules, seed=seed, players=names, turn=turn))
                shots = []
                while not match.standing.result:
                    shots.append(play_a_shot(match, mind, levels))
                    watch(match)
                reason = match.standing.reason or ""
                yield Rack(match.record.scene, _turn(match).player, reason, tuple(shots))


def play_a_shot(match: Match, mind: Mind, levels: Levels) -> Played:
    """Whoever is up answers the referee, until one of them shoots."""
    while True:
        player = _turn(match).player
        decision = mind.decide(match.snapshot(), levels[player - 1])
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
    return Played(player, decision.plan, events, ruling.foul, is_a_pot)


def make(match: Match, move: Move) -> tuple[Event, ...]:
    """Make a move, and let the table come to rest."""
    match.play(move)
    while not match.world.at_rest:
        match.step(idle_until=match.world.ticks)
    return tuple(match.take_events())


def _turn(match: Match) -> Turn:
    assert match.refereeing is not None
    return match.refereeing.turn
