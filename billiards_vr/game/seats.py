"""Who sits in which player's seat."""

from billiards_vr.match.match import Match

_COMPUTER = 2


def is_computers_turn(match: Match) -> bool:
    """From when it is to play until its shot is judged."""
    turn = match.refereeing.turn if match.refereeing and match.scene.opponent else None
    return turn is not None and turn.player == _COMPUTER and not turn.is_won
