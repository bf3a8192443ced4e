"""Names the mouse and keyboard actions that apply just now."""

from dataclasses import replace

from billiards_vr.game.actions import Page
from billiards_vr.game.cue.calls import in_words
from billiards_vr.game.game import Game
from billiards_vr.model.moves import Place
from billiards_vr.model.space import Point
from billiards_vr.view.hud import HudText

_APART = "   \u00b7   "


def hud_text(game: Game) -> HudText:
    if game.menu.page:
        news = game.notice if game.menu.page is Page.CALL else ""
        return HudText(_APART.join(_in_the_menu(game)), news)
    if screen := game.screens.attended:
        hints = ("Click a name: change it",) if screen.draft else screen.hints
        return HudText(_APART.join((*hints, "H: help", "C: leave")), game.news.line)
    actions = _watching(game) or (_aiming(game) if game.cue.is_up else _walking(game))
    has_crosshair = not game.cue.is_up
    return HudText(
        _APART.join(actions), game.notice, has_crosshair, game.cue.address, _status(game)
    )


def _status(game: Game) -> str:
    refereeing, cue = game.match.refereeing, game.cue
    if tutor := game.host.tutor:
        return "" if tutor.drill.goal in game.notice else tutor.drill.goal
    if not refereeing or game.match.standing.result or game.host.replay:
        return ""
    prompt = refereeing.prompt(game.match.standing.balls)
    if game.host.rival.is_thinking:
        return f"{prompt}\nThinking"
    if refereeing.turn.ball_in_hand and not (refereeing.turn.is_break or refereeing.is_watching):
        prompt += ", with ball in hand"
    is_called = cue.call or (cue.calling.wants_pots and cue.address)
    return f"{prompt}\nCall: {in_words(cue.call)}" if is_called else prompt


def _in_the_menu(game: Game) -> tuple[str, ...]:
    match game.menu.page:
        case Page.NAME:
            return "Type a name", "Enter: done"
        case Page.CHOICE:
            return "Click: choose", "Esc: not yet"
        case Page.CALL if game.cue.calling.wants_pots:
            return "Click a pocket: call it", "Click a ball first: call that ball", "Esc: back"
    return "Click: choose", "Esc: play on"


def _watching(game: Game) -> tuple[str, ...]:
    if replay := game.host.replay:
        return ("R: stop",) if replay.is_slow else ("R: slow motion", "Click: stop")
    return ()


def _aiming(game: Game) -> tuple[str, ...]:
    cue, refereeing = game.cue, game.match.refereeing
    if cue.sliding:
        return "Mouse: move the cue ball", _placing(game, cue.sliding, "Let go of B")
    if cue.desk.pull is not None:
        return "Pull back: more power", "Let go: shoot", "Right click: cancel"
    if not cue.address or game.host.is_showing:
        view = "Tab: back down" if cue.camera and cue.camera.is_overhead else "Tab: overhead"
        return view, "C: put the cue down" if refereeing else "Z: undo"
    third = "R: replay" if game.match.trajectory and refereeing else "H: all the keys"
    if refereeing and refereeing.turn.choices:
        third = "Right click: choose"
    elif refereeing and refereeing.turn.ball_in_hand:
        third = "Hold B: move the cue ball"
    elif offer := cue.calling.declaration_on_offer:
        third = f"Right click: {'call' if cue.calling.wants_pots else offer.replace('-', ' ')}"
    elif game.host.tutor:
        third = "F: be shown the shot"
    if advice := game.host.coach.advice:
        if cue.address == replace(advice.plan.strike, call=None):
            return "Space: play the coach's shot", "Mouse: aim", third
        third = "F: aim as the coach says"
    return "Mouse: aim", "Hold the left button, pull back, let go: shoot", third, *_coach(game)


def _coach(game: Game) -> tuple[str, ...]:
    return () if game.host.tutor or game.host.coach.words else ("F: coach",)


def _walking(game: Game) -> tuple[str, ...]:
    hand = game.hands[1]
    if (carry := hand.carry) and game.match.refereeing:
        return "Mouse: move the cue ball", _placing(game, carry.position.plan, "Let go")
    if carry and carry.pocket:
        return f"Let go: sink {carry.ball.phrase}", "Look away: keep it"
    if carry:
        return "Look at a pocket, then let go: sink it", "Let go while moving: throw it"
    if game.host.coach.advice:
        return "F: take up the cue, and aim as the coach says", "WASD: walk", "Esc: menu"
    if hand.hover:
        return f"Hold the left button: pick up {hand.hover.phrase}", "C: shoot", "H: help"
    if hand.is_at_the_rack:
        return "Click: take up the cue", "H: help"
    if screen := game.screens.within_reach:
        return f"Click or C: play {screen.pastime}", "WASD: walk", "Esc: menu"
    if offer := game.screens.offered[1]:
        return f"Walk closer to play {offer[0].pastime}", "C: take up the cue", "Esc: menu"
    if hand.is_too_far and not game.match.refereeing:
        return "That ball is out of reach", "WASD: walk closer", "C: take up the cue"
    return "WASD: walk", "Mouse: look", "C: take up the cue", "Esc: menu"


def _placing(game: Game, place: Point, letting_go: str) -> str:
    cause = game.match.objection(Place(place))
    return f"Not here: {cause}" if cause else f"{letting_go}: put it down"
