"""The menu's pages for the game in hand."""

from billiards_vr.bar.link import Link
from billiards_vr.bar.requests import AddOrRemove, Forget, Resume
from billiards_vr.bar.state import BarState
from billiards_vr.match.state import MatchState
from billiards_vr.model.moves import Choice, ChooseMove, Nomination
from billiards_vr.model.panels import Cell, Look, Panel, Row
from billiards_vr.player.cue.cue import Cue
from billiards_vr.storage.saves import SavedGame
from billiards_vr.storage.settings.values import Settings
from billiards_vr.ui.actions import (
    Action,
    Button,
    Confirm,
    Page,
    TypeLetters,
)
from billiards_vr.ui.choices import choice_in_words, why_there_is_a_choice
from billiards_vr.ui.match_score import score_in_words
from billiards_vr.ui.rows import BACK, GAP, in_rows, onward, options, paged, paragraph
from billiards_vr.ui.rules_help import RULES
from billiards_vr.ui.rulings import prompt
from billiards_vr.ui.shots import call_in_words
from billiards_vr.ui.vocabulary import is_british, signed, table_in_words

KEYBOARD = ("1234567890", "QWERTYUIOP", "ASDFGHJKL'", "ZXCVBNM-.")

_PUSH_OUT = "Hit anything. The other side then picks who shoots."
_CONCEDE_THE_FRAME = ChooseMove(Choice.CONCEDE_FRAME)


def leaving(state: BarState, action: Action) -> Action:
    """An action that ends this game. It asks first if the game is unsaved, or others' too."""
    is_under_way = state.match.rules.has_referee and state.last_shot and not state.match.is_over
    if is_under_way and len(state.guests) > 1 and action is not Button.QUIT:
        return Confirm("This takes the table from the match that is being played.", action)
    warning = "This game could not be saved, and will be lost."
    return Confirm(warning, action) if state.is_unsaved else action


def guide_row(settings: Settings) -> Row:
    return options("Aim guide", settings, "guide")


def coaching(state: BarState, in_headset: bool) -> Row:
    """A headset's player takes up the aim by hand, but may have the call made."""
    if state.match.rules.options.no_assists:
        return ()
    if not (advice := state.coach.advice):
        return (Cell("Ask the coach", Button.COACH),)
    if not in_headset:
        return (Cell("Aim as the coach says", Button.COACH),)
    is_called = state.match.rules.has_referee and advice.plan.strike.call
    return (Cell("Call the coach's shot", Button.COACH),) if is_called else ()


def name(old: str, draft: str) -> Panel:
    """The page for typing a name. Its keys give a capital at the start of a word."""
    is_capital = not draft[-1:].isalpha()
    keys = ([key if is_capital else key.lower() for key in row] for row in KEYBOARD)
    rows = (
        (Cell(f"{draft}_", look=Look.BOX, is_large=True),),
        *(tuple(Cell(key, TypeLetters(key)) for key in row) for row in keys),
        (
            Cell("Delete", TypeLetters("\b")),
            Cell("Space", TypeLetters(" "), 2),
            onward("Done", TypeLetters("\r")),
        ),
    )
    return Panel(f"A new name for {old}", rows)


def resume(state: BarState, number: int) -> tuple[Row, ...]:
    games = [
        (
            Cell(_describe(game), leaving(state, Resume(game.name)), 5),
            Cell("Delete", Confirm("That game will be deleted.", Forget(game.name))),
        )
        for game in state.saved_games
    ]
    rows, more = paged(games, number)
    nothing = "There is none yet. A game that you leave unfinished is saved, and listed here."
    return (*(rows or paragraph(nothing)), GAP, (*BACK, *more))


def this_game(link: Link, cue: Cue, settings: Settings) -> tuple[Row, ...]:
    match, cells = link.state.match, []
    side = link.state.seating.side_against_the_computer(link.member) or match.turn.player
    name = match.scene.names[side - 1]
    if not match.rules.has_referee:
        cells.append(Cell("Undo", Button.UNDO))
    elif not link.would_refuse(stalemate := ChooseMove(Choice.STALEMATE)):
        rack = "frame" if is_british(match.table) else "rack"
        everyone = "both" if match.rules.sides == 2 else "all the"
        warning = f"Do {everyone} players agree to play this {rack} again?"
        if match.scene.opponent:
            warning = f"The computer agrees. Play this {rack} again?"
        cells.append(Cell("Stalemate", Confirm(warning, stalemate)))
    if gives_frames := match.scene.race > 1 and not link.would_refuse(_CONCEDE_THE_FRAME):
        warning = f"{name} will lose this frame."
        cells.append(Cell("Concede the frame", Confirm(warning, _CONCEDE_THE_FRAME)))
    if match.rules.has_referee and not link.would_refuse(concede := ChooseMove(Choice.CONCEDE)):
        words = "Concede the match" if gives_frames else "Concede"
        prize = "match" if match.scene.race > 1 else match.rules.rack_word
        cells.append(Cell(words, Confirm(f"{name} will lose the {prize}.", concede)))
    if match.rules.name in RULES:
        cells.append(Cell("The rules", Page.RULES_HELP))
    if link.state.last_match:
        cells.append(Cell("The last match", Page.RESULT))
    if any(cue.calling.allowed):
        cells.append(
            Cell("Nominate a ball" if cue.calling.allowed.nominations else "Call a shot", Page.CALL)
        )
    if link.state.may_be_rearranged:
        cells.append(Cell("Add or remove balls", Page.BALLS))
    return (
        (Cell("Replay the shot", Button.REPLAY), Cell("In slow motion", Button.SLOW_MOTION)),
        *in_rows(cells, 2),
        *[guide_row(settings)] * (not match.rules.options.no_assists),
        GAP,
        (*BACK, Cell("Export as a scene file", Button.EXPORT)),
    )


def balls(match: MatchState) -> tuple[Row, ...]:
    cells = [
        Cell(
            ball.replace("-", " ").capitalize(), AddOrRemove(ball), is_chosen=ball in match.in_play
        )
        for ball in match.table.balls.object_balls
    ]
    rows = in_rows(cells, 7 if len(cells) % 7 == 0 else 5)
    return (*paragraph("Those in gold are on the table."), *rows, GAP, BACK)


def choice(match: MatchState) -> Panel:
    if not (choices := match.turn.choices):
        return Panel("Nothing to choose", (BACK,))
    words = {choice: choice_in_words(choice, match) for choice in choices}
    cells = [Cell(said, ChooseMove(choice), len(said) + 8) for choice, said in words.items()]
    why, score = (
        paragraph(why_there_is_a_choice(match)),
        paragraph(score_in_words(match), Look.HEADING),
    )
    return Panel(prompt(match), (*why, *score, *in_rows(cells, 2)))


def call(cue: Cue) -> Panel:
    calling = cue.calling
    if calling.allowed.nominations:
        return _nomination(cue)
    offer = calling.allowed.declaration
    is_declared = bool(offer) and cue.call is offer
    words = offer.replace("-", " ").capitalize() if offer else ""
    declaring = [Cell(words, offer, is_chosen=is_declared)] if offer else []
    if not calling.wants_pots:
        usual = Cell("A usual shot", Button.CALL_BY_AIM, is_chosen=not is_declared)
        return Panel("Push out?", ((Cell(_PUSH_OUT),), (*declaring, usual)))
    cells = *declaring, Cell("As I aim", Button.CALL_BY_AIM), Cell("Done", Button.PLAY_ON)
    title = f"Call: {call_in_words(cue.call)}"
    if calling.ball and not calling.pocket:
        title = f"The {calling.ball}, in which pocket?"
    return Panel(title, (cells,))


def _nomination(cue: Cue) -> Panel:
    calling = cue.calling
    colours = (
        Cell(ball.capitalize(), Nomination(ball), is_chosen=ball is calling.ball)
        for ball in calling.allowed.nominations
        if not ball.is_one_of_many
    )
    by_aim = Cell("As I aim", Button.CALL_BY_AIM, 1.3, is_chosen=not calling.ball)
    return Panel("Which ball will you play?", ((*colours, by_aim),))


def _describe(game: SavedGame) -> str:
    scene, when = game.scene, f"{game.when.day} {game.when:%b, %H:%M}"
    if scene.table != scene.rules.table:
        when = f"{table_in_words(scene.table.name)} \u00b7 {when}"
    if not scene.rules.has_referee:
        left = sum(
            ball in scene.table.balls.object_balls for ball in scene.balls or scene.table.balls
        )
        return f"{scene.rules.title}, {left} left \u00b7 {when}"
    turn = scene.opening_turn()
    counts = turn.points if scene.rules.is_for_points and scene.race == 1 else turn.racks
    score = (" to " if min(counts) < 0 else "\u2013").join(map(signed, counts))
    return f"{' v '.join(scene.names)}, {score}, {scene.rules.title.lower()} \u00b7 {when}"
