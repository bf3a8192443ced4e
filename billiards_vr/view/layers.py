"""The order in which things are drawn, and what the overhead camera leaves out."""

from enum import IntEnum, auto

from panda3d.core import BitMask32, ColorBlendAttrib, NodePath, TransparencyAttrib

OVERHEAD = BitMask32.bit(0)
"""A camera with only this mask does not see what hangs above the table."""


class Layer(IntEnum):
    """Of things in the room that are blended with what is behind them."""

    SHADOWS = auto()
    MARKS = auto()
    BALL_EDGES = auto()
    FLAMES = auto()
    GLASS = auto()
    GHOST_BALL = auto()
    CUE = auto()
    HALOS = auto()
    GLARES = auto()
    NAME_PLATES = auto()
    NAMES = auto()

    def take(self, node: NodePath) -> None:
        node.set_bin("fixed", self)

    def blend(self, node: NodePath) -> None:
        """Blend it by its alpha. It hides nothing that is drawn later."""
        self.take(node)
        node.set_transparency(TransparencyAttrib.M_alpha)
        node.set_depth_write(False)

    def add_as_light(self, node: NodePath) -> None:
        """Its colour is added, and its alpha dims what is behind."""
        self.take(node)
        blend = ColorBlendAttrib
        node.set_attrib(blend.make(blend.M_add, blend.O_one, blend.O_one_minus_incoming_alpha))
        node.set_depth_write(False)
