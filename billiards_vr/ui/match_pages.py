"""The menu's pages for setting up a match, and for the one that has ended."""

from collections.abc import Sequence
from dataclasses import replace

from billiards_vr.bar.last_match import LastMatch, ReviewedShot
from billiards_vr.bar.link import Link
from billiards_vr.bar.requests import Rematch, TryAgain
from billiards_vr.bar.state import BarState
from billiards_vr.model.panels import Cell, Look, Panel, Row
from billiards_vr.model.players import Regular
from billiards_vr.model.table import TableSpec
from billiards_vr.rules.games import GAMES
from billiards_vr.rules.protocol import Rules
from billiards_vr.rules.snooker import Snooker
from billiards_vr.storage.scenes.scene import name_of
from billiards_vr.storage.settings.values import POINTS_TO_WIN, Settings
from billiards_vr.ui.actions import Button, Page, Rename, StartGame
from billiards_vr.ui.game_lists import is_pool, table_row
from billiards_vr.ui.game_pages import leaving
from billiards_vr.ui.pocket_names import Vantage
from billiards_vr.ui.rows import BACK, GAP, labelled, onward, options, paragraph, stepper
from billiards_vr.ui.rules_help import RULES
from billiards_vr.ui.rulings import prompt, reason_for_the_result
from billiards_vr.ui.shots import is_meant_to_score, shot_in_words
from billiards_vr.ui.vocabulary import counted, is_british

_BAR_RULES = {  # each with its words, and those for off and on
    "eight_on_the_break_wins": ("The 8 on the break", "Is spotted", "Wins"),
    "call_only_the_eight": ("Call", "Every pot", "Only the 8"),
    "behind_the_line": ("Ball in hand", "Anywhere", "Behind the line"),
    "scratch_on_the_eight_loses": ("A scratch on the 8", "Is a foul", "Loses"),
}


def match(state: BarState, rules: Rules, table: str, settings: Settings) -> Panel:
    sides = range(1, rules.sides + 1)
    own, *others = (Cell(settings.names[side - 1], Rename(side)) for side in sides)
    is_one, is_local = len(others) == 1, not state.is_online  # a room names the sides itself
    people = ("A person", "Two people") if is_local else ("A friend", "Two friends")
    theirs = [labelled("Their name" if is_one else "Their names", *others)] * is_local
    points = POINTS_TO_WIN.get(rules.name)
    more = (
        *[Cell("How to play", Page.HOW_TO_PLAY)] * (rules.name in RULES),
        Cell("Options", Page.OPTIONS),
        *[Cell("Bar rules", Page.BAR_RULES)] * (set(_BAR_RULES) <= set(rules.variations)),
        Cell("Another game", Page.NEW_GAME if is_pool(rules) else Page.OTHER_TABLES),
    )
    rows = (
        *paragraph(rules.goal),
        GAP,
        *[labelled("Your name", own)] * is_local,
        options("Against", settings, "plays_the_computer", (people[not is_one], "The computer")),
        *([options("Its level", settings, "level")] if settings.plays_the_computer else theirs),
        *[table_row(table)] * is_pool(rules),
        *([stepper("Points to win", points, str(getattr(settings, points)))] if points else []),
        stepper(f"{rules.rack_word.capitalize()}s to win", "race", str(settings.race)),
        GAP,
        more,
        (*BACK, onward("Start", leaving(state, StartGame(rules)))),
    )
    return Panel(rules.title, rows)


def match_options(rules: Rules, settings: Settings) -> tuple[Row, ...]:
    the_break = options("The break", settings, "three_ball_break", ("Usual", "Three-ball"))
    first_break = options("First break", settings, "first_break", ("Yours", "Theirs", "Lag for it"))
    if not rules.has_a_lag:  # the first player breaks, if a lag was chosen for another game
        label, yours, theirs, _ = first_break
        first_break = labelled(label.words, replace(yours, is_chosen=not theirs.is_chosen), theirs)
    return (
        first_break,
        options("Later breaks", settings, "winner_breaks", ("Alternate", "The winner's")),
        *[the_break] * ("three_ball_break" in rules.variations),
        options("Guide and coach", settings, "no_assists", ("Allowed", "Off")),
        options("Cloth", settings, "cloth_speed"),
        options("Its colour", settings, "cloth_colour"),
        GAP,
        BACK,
    )


def bar_rules(settings: Settings) -> tuple[Row, ...]:
    rows = (options(words, settings, key, names) for key, (words, *names) in _BAR_RULES.items())
    return (*rows, GAP, BACK)


def result(link: Link) -> Panel:
    state = link.state
    if not (last := state.last_match):
        return Panel(Page.RESULT.value, ((Cell("No match has ended yet."),), BACK))
    names = last.end.scene.names
    again = [Cell("Rematch", leaving(state, Rematch()))]
    if level := last.next_opponent:
        again.append(Cell(f"Next opponent: {name_of(level)}", leaving(state, Rematch(True)), 2))
    last_row = *again, Cell("House rules", leaving(state, StartGame(GAMES["house"])))
    if state.is_online:  # the table is other people's too
        has_moved_on = len(state.guests) > 1 and not state.match.is_over
        allowed = () if has_moved_on or link.would_refuse(Rematch()) else again
        last_row = *allowed, Cell("Play on", Button.PLAY_ON)
    is_mine = not state.is_online or names[0] == link.member.name
    rows = (
        *paragraph(f"{reason_for_the_result(last.end) or 'The match is over'}."),
        *(
            labelled(words, *(Cell(str(one), look=None if words else Look.HEADING) for one in each))
            for words, each in _figures(last).items()
        ),
        *((Cell(words),) for words in _of_the_ladder(last) if is_mine),
        GAP,
        *[(Cell("The coach's review", Page.REVIEW),)] * bool(last.shots),
        last_row,
    )
    return Panel(prompt(last.end), rows)


def _figures(last: LastMatch) -> dict[str, Sequence[object]]:
    """The rows of the result card."""
    end, sides = last.end, last.sides
    turn, rules = end.turn, end.rules
    figures: dict[str, Sequence[object]] = {"": end.scene.names}
    if is_a_race := end.scene.race > 1:
        figures[f"{rules.rack_word.capitalize()}s"] = turn.racks
    if rules.is_for_points:
        figures[f"Last {rules.rack_word}" if is_a_race else "Points"] = turn.points
    if end.table.holes:
        figures["Pots"] = [f"{side.pots} in {counted(side.shots, 'shot')}" for side in sides]
    else:
        figures["Innings"] = [side.innings for side in sides]
        figures["Average"] = [f"{side.points / max(1, side.innings):.3f}" for side in sides]
    best = "Best break" if isinstance(rules, Snooker) else "Best run"
    return figures | {best: [s.best_run for s in sides], "Fouls": [s.fouls for s in sides]}


def _of_the_ladder(last: LastMatch) -> list[str]:
    if last.wins_a_trophy:
        return ["Your trophy is on the ladder, by the door."]
    is_beaten = last.end.turn.player == 1 and isinstance(last.end.scene.opponent, Regular)
    return ["It was an assisted match, so it does not count on the ladder."] * is_beaten


def review(state: BarState) -> tuple[Row, ...]:
    last = state.last_match
    if not (last and last.costliest):
        return (Cell(_with_nothing_to_show(last)),), GAP, BACK
    rows: list[Row] = []
    for shot in last.costliest:
        played, advised = _both_shots(shot, last.end.table, is_named=not last.end.scene.opponent)
        again = Cell("Try it again", leaving(state, TryAgain(shot.number)))
        rows.append((Cell(played, share=2.8, look=Look.TOPIC), again))
        rows += (Cell(advised, look=Look.CAPTION),), GAP
    return (*rows, BACK)


def _with_nothing_to_show(last: LastMatch | None) -> str:
    if last and last.trouble:
        return f"The coach cannot think: {last.trouble}."
    if last and last.gone_over < last.shots:
        return f"The coach is going over shot {last.gone_over + 1} of {last.shots}."
    return "The coach would not have played any shot much better."


def _both_shots(shot: ReviewedShot, table: TableSpec, is_named: bool) -> tuple[str, str]:
    review, advice = shot.review, shot.review.advice
    whose = f"{shot.player}, shot" if is_named else "Your shot"
    to_score = "to pot" if table.holes else "to score"
    foul = ", a foul" * review.has_fouled
    played = f"{whose} {shot.number}{foul}: {_percent(review.chance)} {to_score}"
    feat = to_score if is_meant_to_score(advice.plan) else "to avoid a foul"
    advised = shot_in_words(advice.plan, Vantage(0, 0, is_british=is_british(table)))
    return played, f"Coach: {advised}, {_percent(advice.chance)} {feat}"


def _percent(chance: float) -> str:
    """To the nearest 5, since it comes from only a few dozen trials."""
    if chance < 0.05:
        return "under 5%"
    return "over 95%" if chance > 0.95 else f"{5 * round(20 * chance)}%"
