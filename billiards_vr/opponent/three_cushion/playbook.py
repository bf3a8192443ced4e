"""Three-cushion's abilities and search."""

import random
from dataclasses import replace

from billiards_vr.model.lines import bearing
from billiards_vr.model.moves import StrikeMove
from billiards_vr.model.players import Computer
from billiards_vr.model.shot_kinds import ShotKind
from billiards_vr.opponent import aiming
from billiards_vr.opponent.levels import COACH, REVIEWER, Ability
from billiards_vr.opponent.plans import Plan
from billiards_vr.opponent.playbook import Playbook
from billiards_vr.opponent.shot_generator import Idea
from billiards_vr.opponent.three_cushion.scouting import scores
from billiards_vr.opponent.three_cushion.search import CaromSearch
from billiards_vr.opponent.three_cushion.worth import worth
from billiards_vr.opponent.trials import Trial, Trials
from billiards_vr.rules.still_table import StillTable

_MIDDLING_AIM, _NARROWING = 0.21, 0.4  # degrees; and the power by which errors come nearer to it
_FEWEST_TRIALS, _OF_POOLS_BUDGET, _MOST_TRIALS = 28, 0.7, 1000
_NO_CAROM = (ShotKind.LAG, ShotKind.SAFETY, ShotKind.KICK)
_LEAST_SIDE, _LEAST_TOP = 0.3, 0.25  # radii
_A_PLAIN_STROKE = StrikeMove(0.0, 1.5)


def at_three_cushion(ability: Ability) -> Ability:
    """Everyone uses side, and the levels' errors are closer, or the weakest would never score."""
    error = ability.error
    scale = (_MIDDLING_AIM / error.aim) ** _NARROWING
    aim, speed, tip = (scale * part for part in (error.aim, error.speed, error.tip))
    return replace(
        ability,
        error=replace(error, aim=round(aim, 2), speed=round(speed, 2), tip=round(tip, 5)),
        budget=min(_FEWEST_TRIALS + round(_OF_POOLS_BUDGET * ability.budget), _MOST_TRIALS),
        side=max(ability.side + 0.05, _LEAST_SIDE + ability.side / 3),
        top=max(ability.top, _LEAST_TOP),
    )


def _plain_hit(position: StillTable) -> Idea:
    """Full on the other ball, if there is one."""
    others = (at for ball, at in position.balls.items() if ball is not position.cue_ball)
    heading = bearing(position.cue_place, next(others, (0.0, 0.0)))
    return Idea(ShotKind.SAFETY, position, aiming.aim_along(_A_PLAIN_STROKE, heading, position))


class ThreeCushionPlaybook(Playbook):
    coach = at_three_cushion(COACH)
    reviewer = at_three_cushion(REVIEWER)

    def ability(self, player: Computer) -> Ability:
        return at_three_cushion(super().ability(player))

    def search(
        self, position: StillTable, ability: Ability, trials: Trials, rng: random.Random
    ) -> Idea:
        if len(position.balls) < len(position.table.balls):  # in practice; there is no carom
            return _plain_hit(position)
        return CaromSearch(position, ability, trials, rng).best()

    def worth(self, position: StillTable, side: int, ability: Ability) -> float:
        return worth(position, side, ability)

    def is_for_the_rack(self, position: StillTable, plan: Plan) -> bool:
        return position.turn.points[position.turn.player - 1] + 1 >= position.rules.points_to_win

    def comes_off(self, idea: Idea, trial: Trial) -> bool:
        return idea.comes_off(trial) if idea.kind in _NO_CAROM else scores(trial)

    def scores(self, position: StillTable, trial: Trial) -> bool:
        return scores(trial)
