"""The computer against itself, a rack at a time, on a table that runs as live play does."""

import random
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass

from billiards_vr.match.match import Match
from billiards_vr.model.events import Event, EventKind
from billiards_vr.model.moves import Move, Place
from billiards_vr.model.players import Level, Names, told_apart
from billiards_vr.model.rulings import Foul
from billiards_vr.model.table import TableSpec
from billiards_vr.model.turns import Turn
from billiards_vr.opponent.planner import Planner
from billiards_vr.opponent.plans import Attempt, Plan
from billiards_vr.rules.protocol import Rules
from billiards_vr.storage.crash_reports import repeated_by
from billiards_vr.storage.scenes.scene import Scene
from billiards_vr.ui.rulings import reason_for_the_result

Levels = tuple[Level, Level]


@dataclass(frozen=True)
class PlayedShot:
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
    levels: Levels,
    rules: Rules,
    table: TableSpec,
    seed: int,
    watch: Callable[[Match], None] = lambda match: None,
) -> Iterator[PlayedRack]:
    """Without end. Breaks alternate. `watch` is called after each shot."""
    rng = random.Random(seed)
    names = names_of(levels)
    with (
        Match(Scene(table=table)) as match,
        closing(Planner()) as planner,
        repeated_by(lambda: match.history.scene, f"The match had --seed {seed}"),
    ):
        while True:
            for breaker in (1, 2):
                seed, turn = rng.getrandbits(32), Turn.of_a_break(breaker)
                match.load(Scene(rules=rules, table=table, seed=seed, players=names, turn=turn))
                shots = []
                while not match.state.turn.is_won:
                    shots.append(play_a_shot(match, planner, levels))
                    watch(match)
                winner, reason = match.state.turn.player, reason_for_the_result(match.state)
                yield PlayedRack(match.history.scene, winner, reason, tuple(shots))


def play_a_shot(match: Match, planner: Planner, levels: Levels) -> PlayedShot:
    """Whoever is up answers the referee, until one of them shoots."""
    while True:
        player = match.state.turn.player
        decision = planner.decide(match.snapshot(), levels[player - 1])
        if isinstance(decision, Attempt):
            break
        make(match, decision)
    if decision.plan.place:
        make(match, Place(decision.plan.place))
    events = make(match, decision.strike)
    ruling = match.state.ruling
    has_sunk = any(event.kind is EventKind.POCKET for event in events)
    is_a_pot = has_sunk and not ruling.foul and ruling.turn.player == player
    return PlayedShot(player, decision.plan, events, ruling.foul, is_a_pot)


def make(match: Match, move: Move) -> tuple[Event, ...]:
    """Make a move, and let the table come to rest."""
    match.play(move)
    while not match.world.at_rest:
        match.step(idle_until=match.world.ticks)
    return tuple(match.take_events())
