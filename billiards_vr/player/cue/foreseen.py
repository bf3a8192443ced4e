"""The fouls that a predicted shot would be, which the aim guide marks."""

from collections.abc import Mapping
from typing import NamedTuple

from billiards_vr.match.state import MatchState
from billiards_vr.model.balls import Ball
from billiards_vr.model.events import EventKind
from billiards_vr.model.moves import Call, Declaration
from billiards_vr.model.pockets import Pocket
from billiards_vr.model.rulings import Foul
from billiards_vr.model.space import Point
from billiards_vr.physics.prediction import Prediction
from billiards_vr.player.cue.cautions import must_play_away
from billiards_vr.rules.fouls import offence_in
from billiards_vr.rules.shot import Shot


class ForeseenFouls(NamedTuple):
    wrong_ball: Ball | None = None
    """The one that the cue ball hits first, if a referee would not allow that."""
    scratch: Pocket | None = None

    def given(self, call: Call | None) -> "ForeseenFouls":
        """The fouls that remain under a call. A push out may hit any ball."""
        return self._replace(wrong_ball=None) if call is Declaration.PUSH_OUT else self


NO_FOULS = ForeseenFouls()


def foreseen_fouls(
    match: MatchState,
    balls: Mapping[Ball, Point],
    prediction: Prediction,
    farthest_x: float,
    nominated: Ball | None,
) -> ForeseenFouls:
    """The fouls in a prediction so far. `farthest_x` is the cue ball's, before any hit."""
    cue_ball, events = prediction.cue_ball, prediction.events
    pots = (event for event in events if event.kind is EventKind.POCKET)
    scratch = next((Pocket(str(pot.other)) for pot in pots if pot.ball is cue_ball), None)
    if not match.rules.has_referee:
        return ForeseenFouls(None, scratch)
    # The referee names one foul of several, so is shown only the hits.
    hits = [event for event in events if event.kind in (EventKind.BALL, EventKind.CUSHION)]
    shot = Shot(match.table, cue_ball, balls, balls, hits, farthest_x=farthest_x)
    targets = [nominated] if nominated else match.targets
    touching_is_a_hit = must_play_away(match.rules) and match.table.holes
    if touching_is_a_hit and any(
        ball in targets for ball in shot.touching
    ):  # so any ball may be next
        return ForeseenFouls(None, scratch)
    offence = offence_in(shot, match.turn, targets)
    is_wrong = offence and offence.foul in (Foul.WRONG_BALL, Foul.KITCHEN)
    return ForeseenFouls(offence.ball if offence and is_wrong else None, scratch)
