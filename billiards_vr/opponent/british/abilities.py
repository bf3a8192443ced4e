"""Adapts a player's ability, which is given for pool, to snooker and blackball."""

from dataclasses import replace

from billiards_vr.model.players import Level
from billiards_vr.opponent.levels import ABILITIES, Ability

_TRUER, _TRUER_PACE = 0.4, 0.55  # of pool's errors of aim and tip, and of speed
_WARIER = 0.35  # the share of the way from pool's caution to 1, since a miss costs more
_SOFTER = 0.8  # than pool's break, since the light cue ball would leave the table
_FEWEST_TRIALS, _OF_POOLS_BUDGET = 6, 0.3


def at_snooker(ability: Ability) -> Ability:
    """The table is larger and its pockets are tighter, so everyone's stroke is truer."""
    ability, error = _for_this_search(ability), ability.error
    aim, tip = round(_TRUER * error.aim, 3), round(_TRUER * error.tip, 5)
    error = replace(error, aim=aim, speed=round(_TRUER_PACE * error.speed, 3), tip=tip)
    caution = ability.caution and ability.caution + _WARIER * (1 - ability.caution)
    return replace(ability, error=error, caution=caution)


def at_blackball(ability: Ability) -> Ability:
    """The errors are pool's."""
    return replace(_for_this_search(ability), break_speed=round(_SOFTER * ability.break_speed, 1))


def _for_this_search(ability: Ability) -> Ability:
    """There is no deep search here, so a player who relies on it takes the expert's caution."""
    return replace(
        ability,
        budget=_FEWEST_TRIALS + round(_OF_POOLS_BUDGET * ability.budget),
        caution=ABILITIES[Level.EXPERT].caution if ability.searches_deeply else ability.caution,
    )
