"""Paints every texture. Each of the room's is named for its material."""

from collections.abc import Callable

from PIL.Image import Image

from billiards_vr.view.materials import Material
from paint import cards, landscapes, prints, screens, signs, surfaces, textiles

PAINTERS: dict[Material, Callable[[], Image]] = {
    Material.WOOD: surfaces.wood,
    Material.PLANKS: surfaces.planks,
    Material.BRICK: surfaces.brick,
    Material.STONE: surfaces.stone,
    Material.PLASTER: surfaces.plaster,
    Material.EMBERS: surfaces.embers,
    Material.CLOTH: textiles.cloth,
    Material.LEATHER: textiles.leather,
    Material.RUG: textiles.rug,
    Material.WALLPAPER: textiles.wallpaper,
    Material.NIGHT: landscapes.night,
    Material.PRINTS: prints.atlas,
    Material.NEON: signs.neon,
    Material.BOWLING: screens.bowling_glow,
    Material.GO_FISH: screens.go_fish_glow,
}
SCREEN_PAINTERS: dict[str, Callable[[], Image]] = {"mural": screens.mural, "cards": cards.sheet}
