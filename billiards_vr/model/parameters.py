"""The constants of a table's cloth, cushions and balls. A scene may change `Parameters`."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Parameters:
    """Defaults are typical values from David Alciatore's measurements, whose ranges are given."""

    sliding_friction: float = 0.2  # 0.15 to 0.4
    rolling_friction: float = 0.01  # 0.005 to 0.015
    spin_deceleration: float = 10.9  # rad/s²; 5 to 15
    ball_restitution: float = 0.95  # 0.92 to 0.98
    cushion_restitution: float | None = None  # 0.6 to 0.9
    """If given, it holds at every speed. Otherwise it falls as the speed rises."""
    cushion_friction: float = 0.2


@dataclass(frozen=True, kw_only=True)
class Rubber:
    """How a table's cushions bounce."""

    restitution: float = 0.9
    """Of a gentle hit. It falls as the speed rises."""
    wedges: bool = False
    """Whether a ball rubs on the cloth too as it rebounds, as in Mathavan's law."""
