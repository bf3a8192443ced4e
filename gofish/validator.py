"""Whether a request may be made, and why not."""

from enum import StrEnum

from gofish.errors import GoFishError
from gofish.messages import Request
from gofish.view import View


class Refusal(StrEnum):
    """Each is also its reason, in words for the fisher."""

    FINISHED = "the game is over"
    UNKNOWN_FISHER = "you are not in this game"
    OUT_OF_TURN = "it is not your turn"
    OWN_TARGET = "you cannot ask yourself"
    UNKNOWN_TARGET = "that player is not in this game"
    EMPTY_HANDED_TARGET = "that player has no cards"
    RANK_NOT_HELD = "you can ask only for a rank that you hold"


class RequestError(GoFishError):
    """An invalid request was played."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal


def validate(request: Request, view: View) -> Refusal | None:
    """Judged on the view of the seat that is to play, so a refusal tells nothing of other hands."""
    if view.turn is None:
        return Refusal.FINISHED
    if request.fisher not in view.names:
        return Refusal.UNKNOWN_FISHER
    if request.fisher != view.names[view.turn]:
        return Refusal.OUT_OF_TURN
    if request.target == request.fisher:
        return Refusal.OWN_TARGET
    if request.target not in view.names:
        return Refusal.UNKNOWN_TARGET
    if not view.hand_sizes[view.names.index(request.target)]:
        return Refusal.EMPTY_HANDED_TARGET
    if request.card not in view.ranks:
        return Refusal.RANK_NOT_HELD
    return None
