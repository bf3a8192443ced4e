"""Names the mouse and keyboard actions that apply just now."""

from billiards_vr.game.game import Game
from billiards_vr.view.hud import HudText

_APART = "   \u00b7   "


def hud_text(game: Game) -> HudText:
    if game.menu.page:
        return HudText(f"Click: choose{_APART}Esc: play on")
    return HudText(_APART.join(_actions(game)), game.notice, has_crosshair=True)


def _actions(game: Game) -> tuple[str, ...]:
    hand = game.hands[1]
    if (carry := hand.carry) and carry.pocket:
        return f"Let go: sink {carry.ball.phrase}", "Look away: keep it"
    if carry:
        return "Look at a pocket, then let go: sink it", "Let go while moving: throw it"
    if hand.hover:
        return f"Hold the left button: pick up {hand.hover.phrase}", "H: help"
    if hand.is_too_far:
        return "That ball is out of reach", "WASD: walk closer"
    return "WASD: walk", "Mouse: look at a ball", "Esc: menu"
