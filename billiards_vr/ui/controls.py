"""Does what a key, a controller's button or a button of the menu asks for."""

import unicodedata

from billiards_vr.arcade.seats import NameSeat
from billiards_vr.bar.messages import Announcement
from billiards_vr.bar.requests import (
    AddOrRemove,
    Forget,
    NewGame,
    Rematch,
    RenameSeat,
    Resume,
    StartDrill,
    TableCommand,
    TryAgain,
)
from billiards_vr.model.bindings import KEY_ACTIONS, KEYS, Bindings
from billiards_vr.model.equipment import TABLES
from billiards_vr.model.frames import Command
from billiards_vr.model.moves import ChooseMove, Declaration, Nomination
from billiards_vr.model.players import LONGEST_NAME, Computer, is_writable
from billiards_vr.model.refusals import Cause, Refusal
from billiards_vr.model.space import Rotation, Vec3
from billiards_vr.player.messages import Message, Nominated, Remark
from billiards_vr.player.player import Player
from billiards_vr.player.stance import ORBIT_STEP
from billiards_vr.rules.games import GAMES
from billiards_vr.rules.protocol import Rules
from billiards_vr.storage.settings.values import Skill
from billiards_vr.ui.actions import (
    HELP_PAGES,
    Action,
    Adjust,
    Button,
    Challenge,
    Confirm,
    GoToScreen,
    OnlineAction,
    Page,
    Rebind,
    Rename,
    Select,
    SetUp,
    Shift,
    StartGame,
    TypeLetters,
)
from billiards_vr.ui.menu import Menu
from billiards_vr.ui.messages import MessageLine
from billiards_vr.ui.online.controls import OnlineControls
from billiards_vr.ui.rules_help import RULES
from billiards_vr.ui.shots import call_in_words
from billiards_vr.ui.trail import QUESTIONS, PageTrail

GameRequest = NewGame | StartDrill | Resume | Rematch | TryAgain


class Controls:
    def __init__(self, player: Player, menu: Menu, line: MessageLine) -> None:
        self._player, self._menu, self._line = player, menu, line
        self.trail = PageTrail()
        self.online = OnlineControls(player, menu, line, self._show)
        self._asked_for: GameRequest | None = None  # a room starts it a round trip later
        self._has_started = False

    def hear(self, message: Message) -> None:
        if message is Announcement.GAME_STARTED:
            self._has_started = self._asked_for is not None
        elif isinstance(message, Refusal):
            self._asked_for, self._has_started = None, False

    def follow_a_new_game(self) -> None:
        """Whoever asked for it takes up the cue, if it is played with one."""
        if self._has_started:
            state, request = self._player.link.state, self._asked_for
            self._asked_for, self._has_started = None, False
            if state.seating.is_an_onlooker(self._player.link.member):
                return  # someone else's game began first
            if state.drill or state.match.rules.has_referee or isinstance(request, TryAgain):
                self._take_the_cue()

    def handle_command(self, command: Command) -> None:
        player, menu, cue = self._player, self._menu, self._player.cue
        match command:
            case Command.MENU if menu.page and self.trail.pages and not player.in_headset:
                menu.page = self.trail.pages.pop()
            case Command.MENU if menu.page:
                menu.close()
            case Command.MENU:
                self.open(self.online.first_page)
                player.learn({Skill.MENU})
            case _ if menu.page is Page.NEW_KEY:
                pass
            case Command.MUTE if menu.online.is_in_a_room:
                self.online.microphone.mute_or_unmute()
            case Command.SAY if menu.page is Page.PHRASES:
                menu.close()
            case Command.SAY if menu.online.is_in_a_room:
                self.open(Page.PHRASES)
            case Command.HELP if menu.page in HELP_PAGES:
                menu.close()
            case Command.HELP:
                self.open(self._fitting_help())
            case Command.GO_TO_CUE_BALL:
                self.handle_action(Button.GO_TO_CUE_BALL)
                player.learn({Skill.GO_TO_CUE_BALL})
            case Command.RECENTRE:
                self.handle_action(Button.RECENTRE)
            case Command.CANCEL if menu.page is Page.CALL:
                menu.close()
            case _ if menu.page:
                pass
            case Command.CUE if player.screens.attended:
                player.screens.leave()
            case _ if player.screens.attended:  # its keys must not reach the pool table
                pass
            case Command.CUE if screen := player.screens.within_reach:
                player.screens.step_up(screen.name, player.in_headset)
            case Command.CUE:
                self.handle_action(Button.CUE)
            case Command.REPLAY if player.replay and player.replay.is_slow:
                player.replay = None
            case Command.REPLAY:
                player.start_replay(is_slow=player.replay is not None)
            case Command.SHOOT if player.replay:
                player.replay.is_paused = not player.replay.is_paused
            case Command.COACH if player.replay:
                self._take_the_cue()  # for its camera
                player.replay.follow_the_next_ball()
            case Command.UNDO:
                self.handle_action(Button.UNDO)
            case Command.COACH:
                self.handle_action(Button.DEMONSTRATE if player.link.state.drill else Button.COACH)
            case Command.GUIDE if player.link.state.match.rules.options.no_assists:
                self._line.show("This match is played without the aim guide.")
            case Command.GUIDE:
                self.handle_action(Adjust("guide"))
                self._line.show(f"Aim guide: {player.settings.guide.replace('-', ' ')}.")
            case Command.SHOOT | Command.OVERHEAD if not cue.camera:
                self._line.show(player.keys.fill("Take up the cue first, with {cue}."))
            case Command.OVERHEAD if cue.camera:
                cue.camera.is_overhead = not cue.camera.is_overhead
            case Command.ACCEPT_CALL:
                cue.answer_the_offer()
            case Command.CENTRE_TIP:
                cue.desk.centre()
            case Command.CANCEL if cue.mouse and cue.mouse.is_drawing:
                cue.mouse.interrupt()
            case Command.CANCEL if cue.camera or player.link.state.match.rules.has_referee:
                self._ask_to_call()

    def handle_key(self, key: str) -> None:
        """A key went down, which may be the one that the menu has asked for."""
        player, menu = self._player, self._menu
        self.online.handle_key(key)
        if not key or key == "escape" or menu.page is not Page.NEW_KEY:
            return
        if key not in KEYS:
            menu.key_note = "That key cannot be used. Press another."
            return
        bindings = player.settings.keys
        player.settings = player.settings.changed(keys=bindings.rebound(menu.rebinding, key))
        self.handle_action(Page.KEYS)
        if (other := bindings.by_key.get(key, menu.rebinding)) is not menu.rebinding:
            name, title, swap = (
                player.keys.of_a_key(key),
                KEY_ACTIONS[other].title,
                player.keys[other],
            )
            menu.key_note = f"{name} was in use, so \u201c{title}\u201d is now {swap}."

    def handle_action(self, action: Action, side: int = 1) -> None:
        """`side` is the hand that pressed."""
        before, self._menu.key_note = self._menu.page, ""
        self._carry_out(action, side)
        self.trail.note(before, self._menu.page)

    def _carry_out(self, action: Action, side: int) -> None:
        player, menu = self._player, self._menu
        match action:
            case _ if isinstance(action, OnlineAction):
                self.online.handle_action(action)
            case Page():
                if menu.page not in QUESTIONS:  # an answer returns to the same part of its list
                    menu.list_page = 0
                menu.page = action
                if action in (Page.RESULT, Page.REVIEW):
                    player.ask(TableCommand.REVIEW)
            case Confirm():
                menu.question, menu.asked_on, menu.page = action, menu.page or Page.MAIN, Page.SURE
            case Adjust(setting, steps):
                player.settings = player.settings.adjusted(setting, steps)
            case Select(setting, value):
                player.settings = player.settings.changed(**{setting: value})
                if setting == "table":
                    menu.table = player.settings.table
                if setting == "seated":
                    player.travel.measure_height()
                if setting == "left_handed" and player.in_headset and player.cue.is_up:
                    player.cue.take(player.leading_hand, None)
            case Shift(away, left):
                player.walker.slide(Rotation.facing(player.head.heading).apply(Vec3(-away, -left)))
            case SetUp(rules):
                menu.rules, menu.page = rules, Page.MATCH
            case Button.PLAY_THE_COMPUTER | Button.PLAY_A_FRIEND:
                is_the_computer = action is Button.PLAY_THE_COMPUTER
                player.settings = player.settings.changed(plays_the_computer=is_the_computer)
                menu.page = Page.MATCH
            case GoToScreen(name):
                player.go_to_a_screen(name)
                menu.close()
            case Rebind():
                menu.rebinding, menu.page = action.action, Page.NEW_KEY
            case Button.RESET_THE_KEYS:
                player.settings, menu.page = player.settings.changed(keys=Bindings()), Page.KEYS
            case Rename(number):
                menu.asked_on = menu.page or Page.MATCH
                menu.naming, menu.draft, menu.page = action, "", Page.NAME
                menu.old_name = player.settings.names[number - 1]
            case NameSeat(seat) if (screen := player.screens.attended) and screen.seat_names:
                self.open(Page.NAME)
                menu.naming, menu.draft, menu.old_name = action, "", screen.seat_names[seat]
            case TypeLetters(letters) if menu.page is Page.JOIN:
                self.online.type(letters)
            case TypeLetters(letters):
                self._type(letters)
            case Forget():
                player.ask(action)
                menu.page = Page.RESUME
            case AddOrRemove():
                player.ask(action)
            case Button.BACK:
                menu.page = self.trail.pages[-1] if self.trail.pages else Page.MAIN
            case Button.NEXT_PAGE:
                menu.list_page += 1
            case Button.TURN_LEFT:
                player.travel.snap_turn(player.settings.snap_turn)
            case Button.TURN_RIGHT:
                player.travel.snap_turn(-player.settings.snap_turn)
            case Button.ORBIT_LEFT | Button.ORBIT_RIGHT:
                match = player.link.state.match
                step = ORBIT_STEP if action is Button.ORBIT_LEFT else -ORBIT_STEP
                if place := match.places.get(match.cue_ball):
                    player.travel.stance.step_round(place, step)
            case Button.SHOW_HINTS:
                player.settings = player.settings.changed(learned=())
            case Button.QUIT:
                menu.asks_to_quit = True
            case Button.PLAY_ON:
                menu.close()
            case Button.USE_THE_HEADSET:
                menu.asks_for_the_headset = True
                menu.close()
            case _:
                faces_the_wall = player.screens.attended and not player.in_headset
                player.screens.leave()
                if faces_the_wall and isinstance(action, StartGame | Resume):
                    player.travel.face((0.0, 0.0), standing=player.head.position.plan)
                self._at_the_table(action, side)
                menu.close()

    def open(self, page: Page) -> None:
        self.trail.note(None, page)
        self._menu.open(page, self._player.in_headset)

    def _show(self, page: Page) -> None:
        """A menu that is open stays where it hangs."""
        if self._menu.page:
            self._menu.page = page
            self.trail.pages = [Page.MAIN, Page.FRIENDS] if page in (Page.JOIN, Page.NEARBY) else []
        else:
            self.open(page)

    def _at_the_table(self, action: Action, side: int) -> None:
        player, travel = self._player, self._player.travel
        match action:
            case StartGame(rules, table):
                settings = player.settings
                level = settings.level if settings.plays_the_computer else None
                self._start_a_game(rules, level, table)
            case Challenge(regular):
                self._start_a_game(GAMES["eight-ball"], regular)
            case StartDrill() | Resume() | Rematch() | TryAgain():
                self._start(action)
            case ChooseMove():
                player.ask(action)
            case Declaration():
                player.cue.calling.choose(action)
                self._line.show(f"You call {call_in_words(action)}.")
            case Nomination(ball):
                player.cue.calling.ball = ball
                self._line.tell(Nominated(ball))
            case Button.CALL_BY_AIM:
                player.cue.calling.choose(None)
            case Button.CUE if player.cue.back_hand is not None:
                player.take_or_leave_the_cue(player.cue.back_hand)
            case Button.CUE:
                self._take_the_cue()
            case Button.REPLAY | Button.SLOW_MOTION:
                player.start_replay(is_slow=action is Button.SLOW_MOTION)
            case Button.UNDO:
                player.replay = None
                player.ask(TableCommand.UNDO)
            case Button.EXPORT:
                player.ask(TableCommand.EXPORT)
            case Button.DEMONSTRATE:
                player.replay = None
                player.ask(TableCommand.DEMONSTRATE)
            case Button.COACH:
                self._consult_the_coach()
            case Button.TELEPORT:
                travel.aim_by_trigger(side)
                self._line.show(f"Point at the floor. {player.controller.trigger}: go there")
            case Button.FIT_ADAPTER:
                player.fit_an_adapter()
            case Button.GO_TO_CUE_BALL:
                travel.stance.take(player.link.state)
            case Button.RECENTRE:
                travel.face((0.0, 0.0), standing=player.head.position.plan)
                travel.measure_height()

    def _fitting_help(self) -> Page:
        player = self._player
        match = player.link.state.match
        if match.turn.is_break and match.rules.name in RULES and not player.screens.attended:
            return Page.RULES_HELP
        if player.replay or (player.cue.is_up and player.hurrying.is_possible):
            return Page.WATCHING_HELP
        return Page.CUE_HELP if player.cue.is_up else Page.HELP

    def _start_a_game(
        self, rules: Rules, opponent: Computer | None, table: str | None = None
    ) -> None:
        settings = self._player.settings
        table = table or self._menu.table or settings.table
        game = NewGame(
            rules.name,
            table if rules.suits(TABLES[table]) else rules.table.name,
            settings.names[: max(rules.sides, len(settings.players))],
            settings.race,
            opponent,
            settings.match_options(rules),
            settings.first_break,
            settings.cloth_speed,
        )
        self._start(game)

    def _start(self, request: GameRequest) -> None:
        self._asked_for = request
        self._player.ask(request)
        self.follow_a_new_game()

    def _take_the_cue(self) -> None:
        player = self._player
        if not player.cue.is_up:
            player.take_or_leave_the_cue(player.leading_hand)

    def _consult_the_coach(self) -> None:
        player = self._player
        player.replay = None
        if (advice := player.link.state.coach.advice) and not player.link.is_waiting:
            self._take_the_cue()
            player.cue.adopt_plan(advice.plan)
        else:
            player.ask(TableCommand.ASK_THE_COACH)

    def _ask_to_call(self) -> None:
        link = self._player.link
        if link.is_waiting:
            self._line.tell(Refusal(Cause.NOT_YOUR_TURN))
        elif link.state.match.is_judging:
            self._line.tell(Remark.WAIT_FOR_THE_BALLS)
        elif link.state.match.turn.choices:
            self.open(Page.CHOICE)
        elif any(self._player.cue.calling.allowed):
            self.open(Page.CALL)
        else:
            self._line.show("This shot needs no call.")

    def _type(self, letters: str) -> None:
        menu = self._menu
        for letter in letters:
            if letter == "\r":
                self._rename(" ".join(menu.draft.split()) or menu.old_name)
                return
            longer = unicodedata.normalize("NFC", menu.draft + letter)
            if letter == "\b":
                menu.draft = menu.draft[:-1]
            elif is_writable(letter) and len(longer) <= LONGEST_NAME:
                menu.draft = longer

    def _rename(self, name: str) -> None:
        player, menu = self._player, self._menu
        if isinstance(menu.naming, Rename):
            player.settings = player.settings.renamed(menu.naming.player, name)
            menu.page = menu.asked_on
        else:
            player.ask(RenameSeat(menu.naming.seat, name))
            menu.close()
