"""The palette."""

from billiards_vr.view.materials import Material
from model import Appearance

MAHOGANY = Appearance(Material.WOOD, "#7c3e28", 1.0)
WALNUT = Appearance(Material.WOOD, "#8c5c3a", 0.55)
OAK = Appearance(Material.WOOD, "#9a7048", 0.25)
OLD_OAK = Appearance(Material.WOOD, "#7c573a", 0.1)
MAPLE = Appearance(Material.WOOD, "#ffe2b0", 0.6)

OXBLOOD = Appearance(Material.LEATHER, "#8e3a2a", 0.45)
TAN = Appearance(Material.LEATHER, "#5a361e", 0.25)

BRASS = Appearance(Material.METAL, "#e0b460", 0.8)
GILT = Appearance(Material.METAL, "#c8a052", 0.4)
STEEL = Appearance(Material.METAL, "#c8c8c8", 0.8)
IRON = Appearance(Material.PAINT, "#2a2826", 0.25)
BLACK = Appearance(Material.PAINT, "#161616", 0.7)
IVORY = Appearance(Material.PAINT, "#eee4cc", 0.8)

BAIZE = Appearance(Material.CLOTH, "#1e8654")
GLASS = Appearance(Material.GLASS, "#e8f0ec", 1.0)

LAMPLIGHT = "#ffdcb4"
