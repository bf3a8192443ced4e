"""The menu's lists of games and of drills."""

from billiards_vr.bar.requests import StartDrill
from billiards_vr.bar.state import BarState
from billiards_vr.model.equipment import TABLES
from billiards_vr.model.panels import Cell, Look, Row
from billiards_vr.model.table import TableSpec
from billiards_vr.rules.games import GAMES
from billiards_vr.rules.protocol import Rules
from billiards_vr.storage.scenes.drills import drills
from billiards_vr.storage.settings.values import POOL_TABLES
from billiards_vr.ui.actions import Page, Select, SetUp, StartGame
from billiards_vr.ui.game_pages import leaving
from billiards_vr.ui.rows import BACK, GAP, explained, in_rows, labelled
from billiards_vr.ui.vocabulary import table_in_words

_TABS = {Page.NEW_GAME: ("Pool", 0.57), Page.OTHER_TABLES: (Page.OTHER_TABLES.value, 1.0)}


def is_pool(rules: Rules) -> bool:
    """Whether it is played on the pool table that the player chooses."""
    return rules.table.name in POOL_TABLES


def pool_games(state: BarState, table: str) -> tuple[Row, ...]:
    rows = (_game_row(state, rules) for rules in GAMES.values() if is_pool(rules))
    return (_tabs(Page.NEW_GAME), GAP, *rows, table_row(table), GAP, BACK)


def other_games(state: BarState) -> tuple[Row, ...]:
    rows = (_game_row(state, rules) for rules in GAMES.values() if not is_pool(rules))
    tables = (
        explained(
            f"{name.capitalize()} table",
            leaving(state, StartGame(GAMES["practice"], name)),
            _summary_of(table),
        )
        for name, table in TABLES.items()
        if name not in POOL_TABLES
    )
    heading = Cell("Or practise, with no referee", look=Look.HEADING)
    return (_tabs(Page.OTHER_TABLES), GAP, *rows, GAP, (heading,), *tables, GAP, BACK)


def table_row(chosen: str) -> Row:
    sizes = (
        Cell(table_in_words(name), Select("table", name), is_chosen=name == chosen)
        for name in POOL_TABLES
    )
    return labelled("Table", *sizes)


def drill_list(state: BarState) -> tuple[Row, ...]:
    by_table: dict[str, list[Cell]] = {}
    for number, scene in enumerate(drills()):
        if scene.drill:
            table = "pool" if scene.table.name in POOL_TABLES else scene.table.name
            cell = Cell(scene.drill.title, leaving(state, StartDrill(number)))
            by_table.setdefault(table, []).append(cell)
    rows: list[Row] = []
    for table, cells in by_table.items():
        rows += (Cell(f"{table.capitalize()} table", look=Look.HEADING),), *in_rows(cells, 4)
    return (*rows, GAP, BACK)


def _tabs(shown: Page) -> Row:
    return tuple(Cell(words, tab, share, tab is shown) for tab, (words, share) in _TABS.items())


def _summary_of(table: TableSpec) -> str:
    length, pockets = 2 * table.half_size[0], "" if table.holes else ", with no pockets"
    return f"{length:.1f} m long{pockets}"


def _game_row(state: BarState, rules: Rules) -> Row:
    action = SetUp(rules) if rules.has_referee else leaving(state, StartGame(rules))
    return explained(rules.title, action, rules.summary)
