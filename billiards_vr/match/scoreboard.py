"""What the scoreboard says."""

from dataclasses import dataclass

from billiards_vr.rules.standing import Result


@dataclass(frozen=True, kw_only=True)
class Scoreboard:
    """The state of the game, as the board by the fireplace shows it."""

    solids: int
    """How many are still to be sunk; the 8 is not counted."""
    stripes: int
    result: Result | None
    reason: str | None
    """Why the game ended, as a sentence."""
    countdown: float | None
    """Seconds until the reset."""
