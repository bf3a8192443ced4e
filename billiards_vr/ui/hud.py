"""What lies over the desktop's picture: the score, the news, the stroke and the keys that apply."""

from dataclasses import dataclass, replace

from billiards_vr.bar.messages import BallGone, ComputerDecided, DrillTried, Ruled
from billiards_vr.model.balls import BallSet
from billiards_vr.model.bindings import KeyAction
from billiards_vr.model.drills import Drill
from billiards_vr.model.equipment import POOL_BALLS
from billiards_vr.model.moves import Declaration, Nomination
from billiards_vr.model.viewpoint import Viewpoint
from billiards_vr.player.cue.cautions import TouchingBall
from billiards_vr.player.player import Player
from billiards_vr.ui.actions import Page
from billiards_vr.ui.board import is_in_view
from billiards_vr.ui.client import Client
from billiards_vr.ui.commentary import result_headline
from billiards_vr.ui.headlines import Headline
from billiards_vr.ui.key_hints import key_hints
from billiards_vr.ui.online.notes import RoomNote
from billiards_vr.ui.shots import (
    aim_in_words,
    call_in_words,
    caution_in_words,
    coach_headline,
    offer_in_words,
    swing_in_words,
)
from billiards_vr.ui.strip import Strip, strip_for
from billiards_vr.ui.stroke_reading import StrokeReading, stroke_reading
from billiards_vr.ui.tips import tip_for
from billiards_vr.ui.vocabulary import is_british

BETWEEN_HINTS = "   \u00b7   "

_TABLE_NEWS = Ruled, BallGone, ComputerDecided, Drill, DrillTried


@dataclass(frozen=True)
class HudText:
    hint: str = ""
    notice: str = ""
    """A message that is no headline."""
    has_crosshair: bool = False
    stroke: StrokeReading | None = None
    strip: Strip | None = None
    headline: Headline | None = None
    status: str = ""
    """What is called, or what a drill asks."""
    warning: str = ""
    """About the stroke that is lined up."""
    is_overhead: bool = False
    """From overhead the table fills the picture, so the news goes below it."""
    balls: BallSet = POOL_BALLS
    notes: tuple[RoomNote, ...] = ()


def hud_text(client: Client) -> HudText:
    text, notes = _of_the_game(client), client.controls.online.notes
    shown = notes.at_the_desk(is_in_the_menu=bool(client.menu.page))
    return replace(text, notes=shown) if shown else text


def _of_the_game(client: Client) -> HudText:
    player, page = client.player, client.menu.page
    hint = BETWEEN_HINTS.join(key_hints(client))
    if page:
        notice = client.line.text if page is Page.CALL and not client.line.headline else ""
        return HudText(hint, notice)
    if player.screens.attended:
        return HudText(hint, "" if isinstance(client.line.message, _TABLE_NEWS) else client.notice)
    return _at_the_table(client, hint)


def _at_the_table(client: Client, hint: str) -> HudText:
    player, line = client.player, client.line
    state, cue = player.link.state, player.cue
    match, unit = state.match, player.settings.exact_figures
    is_overhead = bool(cue.camera and cue.camera.is_overhead)
    if player.replay:
        return HudText(hint, client.notice, not cue.is_up, is_overhead=is_overhead)
    # The cue's camera sweeps past the board with the aim, which is no reason for the strip to go.
    sees_the_board = not cue.camera and is_in_view(state.layout, Viewpoint(player.head))
    has_strip = match.rules.has_referee and not sees_the_board
    stroke = None
    if cue.address:
        stroke = stroke_reading(cue.address, match.table, match.cue_ball, unit, player.keys)
    return HudText(
        hint,
        "" if line.headline else line.text,
        not cue.is_up,
        stroke,
        strip_for(match, state.computer.is_thinking) if has_strip else None,
        _headline(client, sees_the_board),
        _status(client, sees_the_board),
        _warning(player),
        is_overhead,
        match.table.balls,
    )


def _headline(client: Client, sees_the_board: bool) -> Headline | None:
    """It leaves out whatever the player can read on the wall or the strip."""
    player, line = client.player, client.line
    state = player.link.state
    if state.match.turn.is_won:
        return None if sees_the_board else result_headline(state.match)
    if not line.text and any(state.coach):
        return coach_headline(state.coach, client.vantage, player.settings.exact_figures)
    if sees_the_board and isinstance(line.message, Ruled | Drill):
        return None
    if isinstance(line.message, Ruled) and line.headline and not line.headline.detail:
        return None  # it only says whose turn it is, as the strip does
    if sees_the_board and isinstance(line.message, BallGone) and line.headline:
        return line.headline._replace(detail="")
    return line.headline


def _status(client: Client, sees_the_board: bool) -> str:
    state, cue = client.player.link.state, client.player.cue
    if cue.speeds.shown and not cue.address:
        return swing_in_words(cue.speeds.shown, client.player.settings.exact_figures)
    if state.drill:
        return "" if sees_the_board or client.line.text else state.drill.drill.goal
    if cue.offer:
        key = client.player.keys[KeyAction.ACCEPT_CALL]
        return f"{key}: call {offer_in_words(cue.offer, client.vantage)}"
    is_just_said = isinstance(client.line.message, ComputerDecided)
    if state.match.is_judging or is_just_said:
        return ""
    if cue.call and not isinstance(cue.call, Nomination):
        return f"Call: {call_in_words(cue.call, client.vantage)}"
    if isinstance(cue.call, Nomination) and state.match.turn.has_a_free_shot:
        return tip_for(state.match, cue.call.ball)
    tip = tip_for(state.match) if cue.address and not any(state.coach) else ""
    return "\n".join(filter(None, (tip, aim_in_words(cue))))


def _warning(player: Player) -> str:
    wrong_ball, scratch = player.cue.guide.fouls.given(player.cue.call)
    caution = player.cue.caution
    if wrong_ball and not (isinstance(caution, TouchingBall) and caution.is_played_into):
        return f"Hitting {wrong_ball.phrase} first would be a foul."
    is_advice = isinstance(caution, TouchingBall) and not caution.is_played_into
    if scratch and (is_advice or not caution):
        way = "in-off" if is_british(player.walker.layout.table) else "down"
        return f"The cue ball would go {way}."
    lines, match = player.cue.guide.lines, player.link.state.match
    must_hit = match.rules.has_referee and player.cue.call is not Declaration.PUSH_OUT
    if lines and lines.falls_short and must_hit and not caution:
        return "Too soft: the cue ball would stop before it reached anything."
    return caution_in_words(caution)
