"""Builds the panel for each page of the menu. The main page and the Move page are here."""

from billiards_vr.arcade.cards.screen import GoFishScreen
from billiards_vr.arcade.tenpin.screen import BowlingScreen
from billiards_vr.bar.requests import StartDrill
from billiards_vr.model.online import OnlineStage
from billiards_vr.model.panels import Cell, Look, Panel, Row
from billiards_vr.player.player import Player
from billiards_vr.storage.settings.values import Settings
from billiards_vr.ui import game_lists, game_pages, help, match_pages, settings_pages
from billiards_vr.ui.actions import HELP_PAGES, Button, GoToScreen, Page, Shift
from billiards_vr.ui.game_pages import leaving
from billiards_vr.ui.ladder import ladder_rows
from billiards_vr.ui.menu import Menu
from billiards_vr.ui.online import joining_pages, room_pages
from billiards_vr.ui.record_page import record_rows
from billiards_vr.ui.rows import BACK, GAP, onward, paragraph, stepper

_SHIFT = 0.1
_SCREENS = (
    Cell("Bowling", GoToScreen(BowlingScreen.name)),
    Cell("Go Fish", GoToScreen(GoFishScreen.name)),
)


def panel_for(page: Page, player: Player, menu: Menu) -> Panel:
    settings, state = player.settings, player.link.state
    match page:
        case Page.MAIN:
            rows = _main(player, menu)
        case Page.NEW_GAME:
            rows = game_lists.pool_games(state, menu.table or settings.table)
        case Page.OTHER_TABLES:
            return Panel(Page.NEW_GAME.value, game_lists.other_games(state))
        case Page.MATCH:
            return match_pages.match(state, menu.rules, menu.table or settings.table, settings)
        case Page.HOW_TO_PLAY:
            return help.how_to_play(menu.rules)
        case Page.OPTIONS:
            rows = match_pages.match_options(menu.rules, settings)
        case Page.BAR_RULES:
            rows = match_pages.bar_rules(settings)
        case Page.RESULT:
            return match_pages.result(player.link)
        case Page.REVIEW:
            rows = match_pages.review(state)
        case Page.NAME:
            return game_pages.name(menu.old_name, menu.draft)
        case Page.RESUME:
            rows = game_pages.resume(state, menu.list_page)
        case Page.LADDER if not isinstance(menu.record, str):
            rows = ladder_rows(state, menu.ladder)
        case Page.LADDER | Page.RECORD:  # the ladder needs a record that can be read
            rows = (*record_rows(menu.record), GAP, BACK)
        case Page.DRILLS:
            rows = game_lists.drill_list(state)
        case Page.THIS_GAME:
            rows = game_pages.this_game(player.link, player.cue, settings)
        case Page.BALLS:
            rows = game_pages.balls(state.match)
        case Page.CHOICE:
            return game_pages.choice(state.match)
        case Page.CALL:
            return game_pages.call(player.cue)
        case Page.SETTINGS:
            rows = settings_pages.overview(settings, menu.lowered_to)
        case Page.MOUSE:
            rows = settings_pages.mouse(settings)
        case Page.KEYS:
            rows = settings_pages.keys(player.keys, menu.list_page, menu.key_note)
        case Page.NEW_KEY:
            return settings_pages.new_key(player.keys, menu.rebinding, menu.key_note)
        case Page.HEADSET:
            rows = settings_pages.headset(settings)
        case Page.CUE:
            rows = settings_pages.headset_cue(settings, player.in_headset)
        case Page.MOVE:
            rows = _move(settings)
        case _ if page in HELP_PAGES:
            rows = help.rows(page, player)
        case Page.SURE:
            answers = Cell("Yes", menu.question.action), Cell("No", menu.asked_on)
            rows = (*paragraph(menu.question.warning), answers)
        case _:
            rows = _online(page, player, menu)
    return Panel(page.value, rows)


def _online(page: Page, player: Player, menu: Menu) -> tuple[Row, ...]:
    online = menu.online
    match page:
        case Page.FRIENDS:
            return joining_pages.friends(online, player.settings)
        case Page.JOIN:
            return joining_pages.join(online, player.in_headset)
        case Page.NEARBY:
            return joining_pages.nearby(online, menu.list_page)
        case Page.CONNECTING:
            return joining_pages.connecting(online)
        case Page.ROOM_ENDED:
            return joining_pages.ended(online, bool(player.link.state.saved_games))
        case Page.INVITE:
            return room_pages.invite(online)
        case Page.ROUTER:
            return room_pages.router(online)
        case Page.KNOCKS:
            return room_pages.knocks(online, menu.list_page)
        case Page.PEOPLE:
            return room_pages.people(online, player.link)
        case Page.SEATS:
            return room_pages.seats(player.link)
        case Page.PHRASES:
            return room_pages.phrases(player.in_headset)
    return room_pages.room(online, player)


def _main(player: Player, menu: Menu) -> tuple[Row, ...]:
    state = player.link.state
    first = [onward("Play on", Button.PLAY_ON)]
    second = [Cell("Leave the screen", Button.LEAVE_THE_SCREEN)]
    if state.must_choose(player.link.member):
        first.append(Cell("Answer the referee", Page.CHOICE))
    elif not player.screens.attended:
        first += _help_with_the_shot(player)
    if not player.screens.attended:  # there, "This game" would seem to be the screen's
        cue = Cell("Put the cue down" if player.cue.is_up else "Take up the cue", Button.CUE)
        second = [cue, Cell("This game", Page.THIS_GAME)]
    if player.in_headset:
        second.append(Cell("Move", Page.MOVE))
    elif menu.offers_the_headset:
        second.append(Cell("Play in the headset", Button.USE_THE_HEADSET))
    online, company = menu.online, [Cell("Play the computer", Button.PLAY_THE_COMPUTER)]
    if online.is_in_a_room:
        company.append(Cell("Play a friend", Button.PLAY_A_FRIEND))
    else:
        is_alone = online.state.stage is OnlineStage.ALONE
        company.append(Cell("Play with friends", Page.FRIENDS if is_alone else Page.CONNECTING))
    quit = room_pages.leaving_the_room(online, leaving(state, Button.QUIT))
    return (
        tuple(first),
        tuple(second),
        *[room_pages.shortcuts(online)] * online.is_in_a_room,
        GAP,
        (Cell("New game", Page.NEW_GAME), Cell("Resume a game", Page.RESUME)),
        tuple(company),
        (Cell("The pub's ladder", Page.LADDER, 1.7), Cell("Drills", Page.DRILLS), *_SCREENS),
        GAP,
        (
            Cell("Your record", Page.RECORD),
            Cell("Settings", Page.SETTINGS),
            Cell("Help", Page.HELP),
            Cell("Quit", quit),
        ),
    )


def _help_with_the_shot(player: Player) -> Row:
    state = player.link.state
    if not (drill := state.drill):
        return game_pages.coaching(state, player.in_headset)
    showing = Cell("Show me the shot", Button.DEMONSTRATE)
    if drill.next_drill is None:
        return (showing,)
    return showing, Cell("Next drill", StartDrill(drill.next_drill))


def _move(settings: Settings) -> tuple[Row, ...]:
    """All that the sticks, grips and buttons do, for a controller that lacks them."""
    return (
        (Cell("Teleport", Button.TELEPORT), Cell("Go to the cue ball", Button.GO_TO_CUE_BALL)),
        (Cell("Turn left", Button.TURN_LEFT), Cell("Turn right", Button.TURN_RIGHT)),
        (Cell("Circle left", Button.ORBIT_LEFT), Cell("Circle right", Button.ORBIT_RIGHT)),
        (Cell("Recentre, facing the table", Button.RECENTRE),),
        GAP,
        (Cell("Shift the world to fit your room", look=Look.HEADING),),
        (
            Cell("Left", Shift(left=_SHIFT)),
            Cell("Nearer", Shift(away=-_SHIFT)),
            Cell("Further", Shift(away=_SHIFT)),
            Cell("Right", Shift(left=-_SHIFT)),
        ),
        stepper("Raise the table", "table_raise", f"{settings.table_raise * 100:+.0f} cm"),
        GAP,
        BACK,
    )
