"""Asks Linux for the faster of a laptop's two graphics cards. windows.c asks Windows."""

from collections.abc import Mapping
from pathlib import Path

_NVIDIA = {"__NV_PRIME_RENDER_OFFLOAD": "1", "__GLX_VENDOR_LIBRARY_NAME": "nvidia"}
_MESA = {"DRI_PRIME": "1"}  # which means the other card, whether or not it is faster
_USERS_CHOICES = {*_NVIDIA, *_MESA, "LIBGL_ALWAYS_SOFTWARE"}
_INTEL = {"i915", "xe"}


def variables_for_the_fast_card(
    variables: Mapping[str, str], cards: Path = Path("/sys/class/drm")
) -> dict[str, str]:
    """None, unless the built-in screen is wired to a card that is known to be the slower one."""
    if _USERS_CHOICES & set(variables) or not variables.get("DISPLAY", "").startswith(":"):
        return {}
    slow: set[str] = set()
    others: set[str] = set()
    for card in cards.glob("card?"):
        driver = (card / "device/driver").resolve().name
        has_the_panel = any(cards.glob(f"{card.name}-eDP-*"))
        (slow if has_the_panel and _is_primary(card) else others).add(driver)
    if slow & {*_INTEL, "amdgpu"} and "nvidia" in others:
        return dict(_NVIDIA)
    # Of two AMD cards, either may be the fast one.
    return dict(_MESA) if slow & _INTEL and "amdgpu" in others else {}


def _is_primary(card: Path) -> bool:
    try:
        return (card / "device/boot_vga").read_bytes().strip() == b"1"
    except OSError:  # only a VGA device has the file
        return False
