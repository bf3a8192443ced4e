"""Names the mouse and keyboard actions that apply just now."""

from billiards_vr.game.game import Game
from billiards_vr.input.desktop import Desktop
from billiards_vr.view.hud import HudText

HELP = """\
Walk with W, A, S and D, or the arrows. Look with the mouse.

The ball under the crosshair glows yellow.
Hold the left button to carry it, and let go over a pocket to sink it.
Let go while you move the mouse to roll or throw it.

Esc frees the mouse. Then Q quits."""

_APART = "   \u00b7   "


def hud_text(desktop: Desktop, game: Game) -> HudText:
    card = HELP if desktop.shows_help else "" if desktop.is_captured else "Click to play on"
    return HudText(_APART.join(_actions(desktop, game)), game.notice, card)


def _actions(desktop: Desktop, game: Game) -> tuple[str, ...]:
    hand = game.hands[1]
    ask_help = "H: close the help" if desktop.shows_help else "H: help"
    if not desktop.is_captured:
        return "Click or Esc: play on", ask_help, "Q: quit"
    if (carry := hand.carry) and carry.pocket:
        return f"Let go: sink {carry.ball.phrase}", "Look away: keep it"
    if carry:
        return "Look at a pocket, then let go: sink it", "Let go while moving: throw it"
    if hand.hover:
        return f"Hold the left button: pick up {hand.hover.phrase}", ask_help
    if hand.is_too_far:
        return "That ball is out of reach", "WASD: walk closer"
    return "WASD: walk", "Mouse: look at a ball", ask_help
