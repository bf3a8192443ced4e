"""The order in which things are drawn, and what the overhead camera leaves out."""

from enum import IntEnum

from panda3d.core import BitMask32, NodePath

OVERHEAD = BitMask32.bit(0)
"""A camera with only this mask does not see what hangs above the table."""


class Layer(IntEnum):
    """Of things in the room that are blended with what is behind them."""

    SHADOWS = 0
    MARKS = 1
    BALL_EDGES = 2
    FLAMES = 3
    GLASS = 4
    GHOST_BALL = 5
    CUE = 6
    GLARES = 7

    def take(self, node: NodePath) -> None:
        node.set_bin("fixed", self)
