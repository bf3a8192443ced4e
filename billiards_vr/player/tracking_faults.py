"""Tells a fault in tracking, which moves a hand in one frame, from a movement, which takes more."""

LONGEST_GAP = 0.18
"""Seconds between two poses that a movement outlasts: 150 ms unseen, and a frame on either side."""

JITTER = 0.004
"""Metres by which a step may differ from the next, through noise alone."""

_QUICKEST_CHANGE = 0.04  # seconds in which a moving arm may double its speed, or stop


def is_jump(surprise: float, speed: float, seconds: float, frame: float | None = None) -> bool:
    """Of one step, whose velocity is `surprise` away from the one expected, which has `speed`.

    A step that is longer than the usual `frame` spans a hitch or a gap, and may hide more.
    """
    return surprise > JITTER / seconds + speed * seconds / max(_QUICKEST_CHANGE, frame or seconds)


def middle(before: float, step: float, after: float) -> float:
    """The velocity that its neighbours expect of a step: its own, if it lies between theirs."""
    return sorted((before, step, after))[1]
