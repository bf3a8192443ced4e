"""What the room and the tables are made of, and how assets/source stores them."""

from enum import StrEnum

from billiards_vr.model.space import Vec3

ROOM_FOLDER = "assets/room"
TABLES_FOLDER = "assets/tables"
"""It holds a folder for each table, under the table's name."""

OVERHEAD_SUFFIX = " overhead"
"""Ends the name of a batch that hangs above the players."""

LIGHTMAP_WIDTH = 1396
"""In texels. The room's and the table's are as wide as each other, so they stack into one."""

BRIGHTEST = 8.0
"""Baked light is stored as the cube root of its share of this."""

FIRELIGHT = Vec3(1.0, 0.36, 0.09)
"""The fire's light is baked apart and white, so that it can flicker. This is its colour."""

PROBE_HEIGHT = 1.26
"""Things reflect a picture of the room, taken this far above the floor at the room's origin."""

SHADE_RADIUS = 0.2
"""Of a pool lamp's three shades. Any lamp's outermost lights are this far in from its ends."""

MARKED = 1.0
"""In place of a shine, on the cloth that takes the baulk line and the spots."""

MOST_BALLS = 64
"""Each takes three of the 256 vectors that any vertex shader can be given."""

SLATE_RECESS = 0.03
"""How far the scoreboard's face lies behind the front of its box."""

HEARTH = 0.42
"""Its height above the floor, which is enough to show the fire over the pool table."""


class Finish(StrEnum):
    """A variant of the surface shader."""

    MATT = "MATT"
    NAP = "NAP"
    GLOSS = "GLOSS"
    METAL = "METAL"
    BOTTLE = "BOTTLE"
    EMBERS = "EMBERS"
    LUMINOUS = "LUMINOUS"
    SCREEN = "SCREEN"
    CLEAR = "CLEAR"
    NEON = "NEON"

    @property
    def takes_light(self) -> bool:
        return self not in (Finish.LUMINOUS, Finish.SCREEN, Finish.CLEAR, Finish.NEON)


class Material(StrEnum):
    """Each is one draw call. What hides most comes first, so that fewer pixels are shaded twice."""

    finish: Finish
    has_texture: bool

    CLOTH = "cloth", Finish.NAP
    LEATHER = "leather", Finish.GLOSS
    PAINT = "paint", Finish.GLOSS, False
    METAL = "metal", Finish.METAL, False
    BOTTLE = "bottle", Finish.BOTTLE, False
    LAMP = "lamp", Finish.LUMINOUS, False
    PRINTS = "prints", Finish.MATT
    BOWLING = "bowling", Finish.SCREEN
    GO_FISH = "go-fish", Finish.SCREEN
    WOOD = "wood", Finish.GLOSS
    EMBERS = "embers", Finish.EMBERS
    STONE = "stone", Finish.MATT
    RUG = "rug", Finish.MATT
    PLANKS = "planks", Finish.GLOSS
    BRICK = "brick", Finish.MATT
    WALLPAPER = "wallpaper", Finish.MATT
    PLASTER = "plaster", Finish.MATT
    NIGHT = "night", Finish.LUMINOUS
    GLASS = "glass", Finish.CLEAR, False
    NEON = "neon", Finish.NEON

    def __new__(cls, name: str, finish: Finish, has_texture: bool = True) -> "Material":
        member = str.__new__(cls, name)
        member._value_, member.finish, member.has_texture = name, finish, has_texture
        return member

    @property
    def is_stored(self) -> bool:
        """Whether its texture is a file. A screen's is drawn by the game."""
        return self.has_texture and self.finish is not Finish.SCREEN
