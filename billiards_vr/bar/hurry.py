"""Hurrying runs several ordinary frames in the time of one, so no result changes."""

from billiards_vr.bar.members import COMPUTER, Seating
from billiards_vr.bar.state import DrillState
from billiards_vr.match.state import MatchState

HURRIED_PACE = 4


def can_hurry_the_table(match: MatchState, seating: Seating, drill: DrillState | None) -> bool:
    """Whether people are only waiting. The countdown to a new rack keeps its own time."""
    if drill and drill.is_busy:
        return True
    if match.turn.is_won or match.held:
        return False
    return not match.is_at_rest or seating.may_play(COMPUTER, match.turn.player)
