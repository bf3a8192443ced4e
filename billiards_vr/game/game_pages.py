"""The menu's pages for starting a game, and for the game in hand."""

from collections.abc import Hashable, Sequence
from enum import StrEnum
from typing import TypeVar

from billiards_vr.game.actions import (
    Adjust,
    Confirm,
    Deed,
    Forget,
    Page,
    Rename,
    Resume,
    Select,
    SetUp,
    Start,
    StartDrill,
    Type,
)
from billiards_vr.game.cue.calls import in_words
from billiards_vr.game.cue.cue import Cue
from billiards_vr.game.host import Host
from billiards_vr.game.shot_words import CHOICES
from billiards_vr.match.drills import drills
from billiards_vr.model.balls import Ball
from billiards_vr.model.moves import Choice, Choose
from billiards_vr.model.panels import Cell, Panel, Row
from billiards_vr.storage.saves import SavedGame
from billiards_vr.storage.scenes.scene import RuleSet
from billiards_vr.storage.settings.values import Settings

_Thing = TypeVar("_Thing")

BACK = (Cell("Back", Page.MAIN),)

_GAMES_ON_A_LEAF = 6
_KEYS = ("1234567890", "QWERTYUIOP", "ASDFGHJKL'", "ZXCVBNM-.")


def leaving(host: Host, action: Hashable) -> Hashable:
    """A game that is saved can be left with no question."""
    warning = "This game could not be saved, and will be lost."
    return Confirm(warning, action) if host.is_unsaved else action


def stepper(words: str, setting: str, value: str) -> Row:
    less, more = Cell("\u2013", Adjust(setting, -1)), Cell("+", Adjust(setting, 1))
    return Cell(words, share=4), less, Cell(value, share=2), more


def options(settings: Settings, setting: str, words: Sequence[str] = ()) -> Row:
    """Every value, so that none is hidden. A flag needs `words`, for off and then on."""
    now = getattr(settings, setting)
    values: list[Hashable] = [*type(now)] if isinstance(now, StrEnum) else [False, True]
    words = words or [str(value).replace("-", " ").capitalize() for value in values]
    return tuple(
        Cell(word, Select(setting, value), is_chosen=value == now)
        for word, value in zip(words, values, strict=True)
    )


def guide_row(settings: Settings) -> Row:
    return Cell("Aim guide"), *options(settings, "guide")


def coaching(host: Host, in_headset: bool) -> Row:
    """A headset's player takes up the aim by hand, but may have the call made."""
    if not (advice := host.coach.advice):
        return (Cell("Ask the coach", Deed.COACH),)
    if not in_headset:
        return (Cell("Aim as the coach says", Deed.COACH),)
    is_called = host.match.refereeing and advice.plan.strike.call
    return (Cell("Call the coach's shot", Deed.COACH),) if is_called else ()


def new_game(host: Host) -> tuple[Row, ...]:
    about = {
        RuleSet.HOUSE: "Sink balls any way you like",
        RuleSet.EIGHT_BALL: "Solids, stripes and a referee",
        RuleSet.NINE_BALL: "The lowest ball first",
        RuleSet.PRACTICE: "Arrange, shoot and undo",
    }
    rows = (
        (
            Cell(rules.heading, SetUp(rules) if rules.has_referee else leaving(host, Start(rules))),
            Cell(words, share=1.6),
        )
        for rules, words in about.items()
    )
    return (*rows, BACK)


def match(host: Host, rules: RuleSet, settings: Settings) -> Panel:
    first, second = settings.players
    their_name = Cell("Their name"), Cell(second, Rename(2), 2)
    rows = (
        (Cell("Breaks first"), Cell(first, Rename(1), 2)),
        (Cell("Against"), *options(settings, "plays_the_computer", ("A person", "The computer"))),
        options(settings, "level") if settings.plays_the_computer else their_name,
        stepper("Racks to win", "race", str(settings.race)),
        (Cell("Start", leaving(host, Start(rules))),),
        (Cell("Back", Page.NEW_GAME),),
    )
    return Panel(rules.heading, rows)


def name(old: str, draft: str) -> Panel:
    """The keys give a capital at the start of a word."""
    is_capital = not draft[-1:].isalpha()
    keys = ([key if is_capital else key.lower() for key in row] for row in _KEYS)
    rows = (
        (Cell(f"{draft}_"),),
        *(tuple(Cell(key, Type(key)) for key in row) for row in keys),
        (Cell("Delete", Type("\b")), Cell("Space", Type(" "), 2), Cell("Done", Type("\r"))),
    )
    return Panel(f"A new name for {old}", rows)


def resume(host: Host, leaf: int) -> tuple[Row, ...]:
    games = host.saved_games
    leaves = _in_rows(games, _GAMES_ON_A_LEAF) or [()]
    rows: list[Row] = [
        (
            Cell(_describe(game), leaving(host, Resume(game.name)), 5),
            Cell("Forget", Confirm("That game will be deleted.", Forget(game.name))),
        )
        for game in leaves[leaf % len(leaves)]
    ]
    more = Cell(f"More ({leaf % len(leaves) + 1} of {len(leaves)})", Deed.TURN_THE_LEAF)
    return (*(rows or [(Cell("No other game is unfinished."),)]), (more, *BACK)[len(leaves) < 2 :])


def drill_list(host: Host) -> tuple[Row, ...]:
    cells = [
        Cell(scene.drill.title, leaving(host, StartDrill(number)))
        for number, scene in enumerate(drills())
        if scene.drill
    ]
    return (*_in_rows(cells, 2), BACK)


def this_game(host: Host, cue: Cue, settings: Settings) -> tuple[Row, ...]:
    game, cells = host.match.refereeing, []
    if game is None:
        cells.append(Cell("Undo", Deed.UNDO))
    elif not host.match.objection(stalemate := Choose(Choice.STALEMATE)):
        warning = "Do both players agree to play this rack again?"
        if host.match.scene.opponent:
            warning = "The computer agrees. Play this rack again?"
        cells.append(Cell("Stalemate", Confirm(warning, stalemate)))
    if cue.calling.declaration_on_offer:
        cells.append(Cell("Call a shot", Page.CALL))
    if host.match.scene.rules is RuleSet.PRACTICE and not host.tutor:
        cells.append(Cell("Add or remove balls", Page.BALLS))
    return (
        (Cell("Replay the shot", Deed.REPLAY), Cell("In slow motion", Deed.SLOW_MOTION)),
        *_in_rows(cells, 2),
        guide_row(settings),
        (Cell("Export as a scene file", Deed.EXPORT),),
        BACK,
    )


def balls(host: Host) -> tuple[Row, ...]:
    cells = [
        Cell(f"{ball}: {'on' if ball in host.match.standing.balls else 'off'}", ball)
        for ball in Ball
        if ball is not Ball.CUE
    ]
    return (*_in_rows(cells, 5), (Cell("Back", Page.THIS_GAME),))


def choice(host: Host) -> Panel:
    game = host.match.refereeing
    if not (game and game.turn.choices):
        return Panel("Nothing to choose", (BACK,))
    cells = [Cell(CHOICES[choice], Choose(choice)) for choice in game.turn.choices]
    why = game.ruling.news
    if Choice.SPOT_BALL in game.turn.choices:
        why = "Ball in hand in the kitchen, where every target lies."
    return Panel(game.prompt(host.match.standing.balls), ((Cell(why),), *_in_rows(cells, 2)))


def call(cue: Cue) -> Panel:
    calling = cue.calling
    offer = calling.declaration_on_offer
    cells = (
        *([Cell(offer.replace("-", " ").capitalize(), offer)] if offer else []),
        Cell("As I aim" if calling.wants_pots else "A usual shot", Deed.CALL_BY_AIM),
        Cell("Done", Deed.PLAY_ON),
    )
    title = f"Call: {in_words(cue.call)}" if calling.wants_pots else "Push out?"
    if calling.ball and not calling.pocket:
        title = f"The {calling.ball}, in which pocket?"
    return Panel(title, (cells,))


def _describe(game: SavedGame) -> str:
    scene, when = game.scene, f"{game.when.day} {game.when:%b, %H:%M}"
    if not scene.rules.has_referee:
        left = len(scene.balls.keys() - {Ball.CUE}) if scene.balls else 15
        return f"{scene.rules.heading}, {left} left \u00b7 {when}"
    (first, second), (won, lost) = scene.players, scene.opening_turn().racks
    return f"{first} v {second}, {won}\u2013{lost}, {scene.rules} \u00b7 {when}"


def _in_rows(things: Sequence[_Thing], width: int) -> list[tuple[_Thing, ...]]:
    return [tuple(things[start : start + width]) for start in range(0, len(things), width)]
