"""What the people are made of, and how assets/source stores them."""

from enum import IntEnum, auto

import numpy as np

PEOPLE_FILE = "assets/people/meshes.npz"
GLOVES = "gloves"
"""The name of the player's own hands in that file. A figure's is its look."""


class Fabric(IntEnum):
    """What person.frag draws on a surface. The cloths come last."""

    SKIN = 0
    FACE = auto()
    MADE_UP_FACE = auto()
    EYE = auto()
    HAIR = auto()
    POLISH = auto()
    LEATHER = auto()
    SIGNAL = auto()  # the band of a glove, which lights up
    PLAIN = auto()
    TWEED = auto()
    CHECK = auto()
    STRIPES = auto()
    KNIT = auto()


WEAVE_UNIT = 2.0**-14
"""In metres."""

CORNER = np.dtype(
    [
        ("vertex", "<f4", 3),
        ("weave", "<i2", 4),  # where it is in its pattern, as person.frag reads that
        ("bearing", "u1", 4),  # the normal, from 0 to 255; and the fabric
        ("dye", "u1", 4),  # sRGB; and the share of the room's light that reaches it
        ("tied_to", "u1", 4),  # three that bend it, and one that then carries it
        ("weights", "u1", 4),  # of those three
    ]
)
