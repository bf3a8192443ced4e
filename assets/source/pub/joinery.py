"""Woodwork that several pieces share."""

import numpy as np

from model import Appearance, Model
from shapes import Profile, Shape, Span, card, moulding, rectangle

_RAISED: Profile = ((0, 0), (-0.006, 0.003), (-0.016, -0.012), (-0.026, -0.012), (-0.055, -0.003))


def panelling(
    model: Model, look: Appearance, across: Span, up: Span, pitch: float = 0.6, stile: float = 0.085
) -> None:
    """Raised panels between stiles and rails, facing +x from x = 0."""
    bays = max(1, round((across[1] - across[0]) / pitch))
    stiles = np.linspace(across[0], across[1] - stile, bays + 1)
    between = up[0] + stile, up[1] - stile
    for rail in ((up[0], between[0]), (between[1], up[1])):
        model.add(card(across, rail).upright(), look, shade=0.92)
    for left in stiles:
        model.add(card((left, left + stile), between).upright(), look, shade=0.92)
    for left, right in zip(stiles[:-1] + stile, stiles[1:], strict=True):
        shade, (inset, depth) = model.rng.uniform(0.95, 1.12), _RAISED[-1]
        model.add(frame(_RAISED, (left, right), between), look, 1.5, shade)
        field = card((left - inset, right + inset), (between[0] - inset, between[1] + inset))
        model.add(field.at(z=depth).upright(), look, shade=shade)


def frame(profile: Profile, across: Span, up: Span) -> Shape:
    """On a wall. The profile runs inward from the outer edge, so its offsets are negative."""
    return moulding(profile, rectangle(across, up)).upright()


def along_a_wall(profile: Profile, across: Span) -> Shape:
    """The profile gives distances from the wall and heights, from the bottom up."""
    return moulding(profile, [(0.0, y) for y in across])
