"""The keys that apply just now, for the line at the foot of the window."""

import sys
from dataclasses import replace

from billiards_vr.match.state import MatchState
from billiards_vr.model.moves import PlaceMove
from billiards_vr.model.space import Point
from billiards_vr.player.ball_in_hand import landing_place
from billiards_vr.player.player import Player
from billiards_vr.storage.settings.values import Shooting
from billiards_vr.ui.actions import Page
from billiards_vr.ui.client import Client
from billiards_vr.ui.rules_help import RULES

_HURRY, _RULES = "Hold {hurry}: hurry", "{help}: the rules"
_PASTE = "Cmd-V" if sys.platform == "darwin" else "Ctrl-V"
_SHOOTING = {
    Shooting.PULL_BACK: "Hold the left button, pull back, let go: shoot",
    Shooting.MOUSE_STROKE: "Hold the left button, draw back, push: shoot",
}


def key_hints(client: Client) -> tuple[str, ...]:
    return tuple(map(client.player.keys.fill, _hints(client)))


def _hints(client: Client) -> tuple[str, ...]:
    """In which an action's name, in braces, stands for its key."""
    player = client.player
    if page := client.menu.page:
        return _in_the_menu(player, page, has_a_way_back=bool(client.controls.trail.pages))
    if screen := player.screens.attended:
        hints = ("Click a name: change it",) if screen.seat_names else screen.hints
        return (*hints, *[_HURRY] * screen.can_be_hurried, "{help}: help", "{cue}: leave")
    return _watching(player) or (_aiming(player) if player.cue.is_up else _walking(player))


def _in_the_menu(player: Player, page: Page, has_a_way_back: bool) -> tuple[str, ...]:
    match page:
        case Page.NAME:
            return "Type a name", "Enter: done", "Esc: cancel"
        case Page.JOIN:
            return f"{_PASTE}: paste", "Enter: join", "Esc: back"
        case Page.PHRASES:
            return "A number, or click: say it", "Esc: back" if has_a_way_back else "Esc: play on"
        case Page.NEW_KEY:
            return "Press a key", "Esc: back"
        case Page.CHOICE if not has_a_way_back:
            return "Click: choose", "Esc: not yet"
        case Page.CALL if player.cue.calling.allowed.nominations:
            return "Click a ball, or its name: nominate it", "Esc: back"
        case Page.CALL if player.cue.calling.wants_pots:
            return "Click a pocket: call it", "Click a ball first: call that ball", "Esc: back"
    return "Click: choose", "Esc: back" if has_a_way_back else "Esc: play on"


def _watching(player: Player) -> tuple[str, ...]:
    if not (replay := player.replay):
        return ()
    return (
        "Drag, or {aim}: wind",
        "{shoot}: play" if replay.is_paused else "{shoot}: pause",
        "{coach}: follow a ball",
        *(("{replay}: stop",) if replay.is_slow else ("{replay}: slow motion", "Click: stop")),
    )


def _waiting(player: Player) -> tuple[str, ...]:
    camera, has_referee = player.cue.camera, player.link.state.match.rules.has_referee
    view = ("Mouse, wheel: look", "{overhead}: overhead")
    return (
        *[_HURRY] * player.hurrying.is_possible,
        *(("{overhead}: back down",) if camera and camera.is_overhead else view),
        "{cue}: put the cue down" if has_referee else "{undo}: undo",
    )


def _aiming(player: Player) -> tuple[str, ...]:
    cue, state = player.cue, player.link.state
    has_referee, turn, calls = state.match.rules.has_referee, state.match.turn, cue.calling.allowed
    if cue.sliding:
        return "Mouse: move the cue ball", "Let go of {move_ball}: put it down"
    if cue.mouse and cue.mouse.stroke:
        return "Draw back, then push through: shoot", "Faster: more power", "Let go: cancel"
    if cue.desk.pull is not None:
        return "Pull back: more power", "Let go: shoot", "Right click: cancel"
    if not cue.address or player.is_watching:
        return _waiting(player)
    third = "{replay}: replay" if state.trajectory and has_referee else "{help}: all the keys"
    if turn.choices:
        third = "Right click: choose"
    elif turn.ball_in_hand:
        third = "Hold {move_ball}: move the cue ball"
    elif calls.balls:
        third = "Right click: call"
    elif calls.nominations:
        third = "Right click: nominate"
    elif calls.declaration:
        third = f"Right click: {calls.declaration.replace('-', ' ')}"
    elif state.drill:
        third = "{coach}: be shown the shot"
    if advice := state.coach.advice:
        if cue.address == replace(advice.plan.strike, call=None):
            return "{shoot}: play the coach's shot", "Mouse: aim", third
        third = "{coach}: aim as the coach says"
    has_a_coach = not (state.drill or state.match.rules.options.no_assists)
    coach = ("{coach}: coach",) if has_a_coach and not any(state.coach) else ()
    if turn.is_break and state.match.rules.name in RULES:
        is_help = third.startswith("{help}")
        third, coach = (_RULES, coach) if is_help else (third, (_RULES,))
    return "Mouse: aim", _SHOOTING[player.settings.shooting], third, *coach


def _walking(player: Player) -> tuple[str, ...]:
    hand, state = player.hands[1], player.link.state
    has_referee = state.match.rules.has_referee
    if (carry := hand.carry) and has_referee:
        return "Mouse: move the cue ball", _placing(state.match, carry.position.plan)
    if carry and carry.pocket:
        return f"Let go: sink {carry.ball.phrase}", "Look away: keep it"
    if carry and not state.match.table.holes:
        return "Let go: put it down", "Let go while moving: throw it"
    if carry:
        return "Look at a pocket, then let go: sink it", "Let go while moving: throw it"
    if state.must_choose(player.link.member):
        return "Right click: answer the referee", "{walk}: walk", "Esc: menu"
    if state.coach.advice:
        return "{coach}: take up the cue, and aim as the coach says", "{walk}: walk", "Esc: menu"
    if hand.hover:
        return f"Hold the left button: pick up {hand.hover.phrase}", "{cue}: shoot", "{help}: help"
    if hand.is_at_the_rack:
        return "Click: take up the cue", "{help}: help"
    if screen := player.screens.within_reach:
        return f"Click or {{cue}}: play {screen.pastime}", "{walk}: walk", "Esc: menu"
    if offer := player.screens.offered[1]:
        return f"Walk closer to play {offer[0].pastime}", "{cue}: take up the cue", "Esc: menu"
    if hand.is_too_far and not has_referee:
        return "That ball is out of reach", "{walk}: walk closer", "{cue}: take up the cue"
    if has_referee and player.hurrying.is_possible:
        return "{walk}: walk", _HURRY, "{cue}: take up the cue", "Esc: menu"
    is_new_here = not (state.games_started or has_referee or state.can_undo or state.is_online)
    menu = "Esc: play the computer, bowling or Go Fish" if is_new_here else "Esc: menu"
    return "{walk}: walk", "Mouse: look", "{cue}: take up the cue", menu


def _placing(match: MatchState, held_over: Point) -> str:
    is_refused = match.refusal(PlaceMove(landing_place(match, held_over)))
    return "Let go: put it back" if is_refused else "Let go: put it down"
