"""The computer and bots play racks, on a table that runs as live play does."""

import random
import sys
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import cycle

from billiards_vr.api.bots import BotError
from billiards_vr.match.match import Match
from billiards_vr.model.events import Event
from billiards_vr.model.moves import LaunchMove, Move, PlaceMove, StrikeMove
from billiards_vr.model.players import LONGEST_NAME, Computer, Names, told_apart
from billiards_vr.model.rulings import Foul
from billiards_vr.model.table import TableSpec
from billiards_vr.model.turns import Turn
from billiards_vr.opponent.planner import Planner
from billiards_vr.opponent.plans import MOST_PLACINGS, Attempt, Plan, never_shoots
from billiards_vr.rules.protocol import Rules
from billiards_vr.storage.crash_reports import scene_for_crash_report
from billiards_vr.storage.scenes.scene import Bot, Scene, name_of
from billiards_vr.ui.rulings import reason_for_the_result

Contestants = tuple[Computer | Bot, ...]
"""Who plays each side."""

_SHOTS_IN_A_RACK, _SHOTS_IN_A_FRAME, _SHOTS_FOR_A_POINT = 1000, 3000, 100


@dataclass(frozen=True)
class PlayedShot:
    player: int
    plan: Plan | None
    """What the computer meant to do. None for a bot."""
    events: tuple[Event, ...]
    foul: Foul | None
    is_a_pot: bool
    """Whether it legally sank a ball, or made a carom."""
    points: int = 0
    """What the shot scored for the shooter."""


@dataclass(frozen=True)
class PlayedRack:
    scene: Scene
    """The opening and every move, which replay the rack exactly."""
    reason: str
    shots: tuple[PlayedShot, ...]
    end: Turn
    """How the game stood when the rack was won."""

    @property
    def winner(self) -> int:
        return self.end.player


def most_shots(rules: Rules) -> int:
    """The limit on a rack with a bot, since two bots that never score would play for ever."""
    if rules.points_to_win:
        return _SHOTS_IN_A_RACK + _SHOTS_FOR_A_POINT * rules.points_to_win
    return _SHOTS_IN_A_FRAME if rules.is_for_points else _SHOTS_IN_A_RACK


def names_of(players: Contestants) -> Names:
    names = [name_of(player) for player in players]
    namesakes = ([other for other in names if other.casefold() == n.casefold()] for n in names)
    # A shared name is shortened, to leave room for its number.
    return told_apart(tuple(n[0][: LONGEST_NAME - 2] if n[1:] else n[0] for n in namesakes))


def openings(players: Contestants, rules: Rules, table: TableSpec, seed: int) -> Iterator[Scene]:
    """The start of each rack, without end. The break rotates, and no rack depends on another."""
    rng, names = random.Random(seed), names_of(players)
    for breaker in cycle(range(1, rules.sides + 1)):
        turn = rules.turn_to_break(breaker)
        yield Scene(rules=rules, table=table, seed=rng.getrandbits(32), players=names, turn=turn)


def racks(
    players: Contestants,
    rules: Rules,
    table: TableSpec,
    seed: int,
    watch: Callable[[Match], None] = lambda match: None,
) -> Iterator[PlayedRack]:
    """Play racks in this process, without end. `watch` is called after each shot."""
    with Match(Scene.on(table)) as match, closing(Planner()) as planner:
        for opening in openings(players, rules, table, seed):
            yield play_a_rack(match, planner, players, opening, seed, watch)


def play_a_rack(
    match: Match,
    planner: Planner,
    players: Contestants,
    opening: Scene,
    seed: int,
    watch: Callable[[Match], None] = lambda match: None,
) -> PlayedRack:
    """`seed` is the whole match's, for a crash report."""
    bots = [player for player in players if not isinstance(player, Computer)]
    shots: list[PlayedShot] = []
    with scene_for_crash_report(lambda: match.history.scene, f"The match had --seed {seed}"):
        match.restart(opening)
        try:
            if bots:
                _seed_for(bots, opening.seed)
            while not match.state.turn.is_won:
                if bots and len(shots) == most_shots(opening.rules):
                    who = " and ".join(dict.fromkeys(map(str, bots)))
                    rack = f"a {opening.rules.rack_word} with {who}"
                    raise BotError(f"{rack} has no winner after {len(shots):,} shots")
                if shot := play_a_shot(match, planner, players):
                    shots.append(shot)
                    watch(match)
        except BotError as error:
            error.rack = match.history.scene
            raise
    reason = reason_for_the_result(match.state)
    return PlayedRack(match.history.scene, reason, tuple(shots), match.state.turn)


def _seed_for(bots: list[Bot], seed: int) -> None:
    """Seed the global generators, so that a bot's moves repeat whichever process has the rack."""
    for bot in bots:
        bot.load()
    random.seed(seed)
    if "numpy" in sys.modules:
        sys.modules["numpy"].random.seed(seed)


def play_a_shot(match: Match, planner: Planner, players: Contestants) -> PlayedShot | None:
    """Play choices and placings up to the next shot, and then that. None if a player concedes."""
    for _ in range(MOST_PLACINGS):
        before, scene = match.state.turn, match.snapshot()
        side, player = before.player, players[before.player - 1]
        decision = planner.decide(scene, player)
        plan, move = (
            (decision.plan, decision.strike) if isinstance(decision, Attempt) else (None, decision)
        )
        if plan and plan.place:
            play_to_rest(match, PlaceMove(plan.place))
        events = play_to_rest(match, move)
        if isinstance(move, StrikeMove | LaunchMove):
            ruling = match.state.ruling
            is_a_pot = match.shots[-1].is_a_pot
            points = max(0, ruling.turn.points[side - 1] - before.points[side - 1])
            return PlayedShot(side, plan, events, ruling.foul, is_a_pot, points)
        if match.state.turn.is_won:
            return None
    raise BotError(never_shoots(player))


def play_to_rest(match: Match, move: Move) -> tuple[Event, ...]:
    """Make a move, and let the table come to rest."""
    match.play(move)
    while not match.world.at_rest:
        match.step(idle_until=match.world.ticks)
    return tuple(match.take_events())
