"""The physical constants that a scene may set."""

from typing import Annotated

from pydantic import Field

from billiards_vr.storage.schema import Number, Section


class Parameters(Section):
    """Defaults are typical values from David Alciatore's measurements, whose ranges are given.

    The lower limits keep every shot finite.
    """

    sliding_friction: Annotated[Number, Field(ge=0.01, le=2)] = 0.2  # 0.15 to 0.4
    rolling_friction: Annotated[Number, Field(ge=0.001, le=1)] = 0.01  # 0.005 to 0.015
    spin_deceleration: Annotated[Number, Field(ge=1, le=1000)] = 10.9  # rad/s²; 5 to 15
    ball_restitution: Annotated[Number, Field(ge=0, le=1)] = 0.95  # 0.92 to 0.98
    cushion_restitution: Annotated[Number, Field(ge=0, le=1)] | None = None  # 0.6 to 0.9
    """Given, it holds at every speed. Left out, it falls as the speed rises."""
    cushion_friction: Annotated[Number, Field(ge=0, le=1)] = 0.2
