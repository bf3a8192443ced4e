"""The palette."""

from billiards_vr.view.materials import Material
from model import Look

MAHOGANY = Look(Material.WOOD, "#7c3e28", 1.0)
WALNUT = Look(Material.WOOD, "#8c5c3a", 0.55)
OAK = Look(Material.WOOD, "#9a7048", 0.25)
OLD_OAK = Look(Material.WOOD, "#7c573a", 0.1)
MAPLE = Look(Material.WOOD, "#ffe2b0", 0.6)

OXBLOOD = Look(Material.LEATHER, "#8e3a2a", 0.45)
TAN = Look(Material.LEATHER, "#5a361e", 0.25)

BRASS = Look(Material.METAL, "#e0b460", 0.8)
GILT = Look(Material.METAL, "#c8a052", 0.4)
STEEL = Look(Material.METAL, "#c8c8c8", 0.8)
IRON = Look(Material.PAINT, "#2a2826", 0.25)
BLACK = Look(Material.PAINT, "#161616", 0.7)
IVORY = Look(Material.PAINT, "#eee4cc", 0.8)

BAIZE = Look(Material.CLOTH, "#1e8654")
GLASS = Look(Material.GLASS, "#e8f0ec", 1.0)

LAMPLIGHT = "#ffdcb4"
