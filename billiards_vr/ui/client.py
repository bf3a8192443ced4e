"""One person's end of the game: their player, their menu and their messages."""

import math

from billiards_vr.bar.link import Link
from billiards_vr.bar.messages import Announcement, GuestNews, Ruled, Said
from billiards_vr.bar.requests import TableCommand
from billiards_vr.bar.state import BarState
from billiards_vr.model.frames import InputFrame
from billiards_vr.model.panels import Panel
from billiards_vr.model.refusals import Refusal
from billiards_vr.model.space import Vec3
from billiards_vr.model.viewpoint import Viewpoint
from billiards_vr.player.cue.camera import overhead
from billiards_vr.player.markers import glowing_balls, markers
from billiards_vr.player.messages import Message
from billiards_vr.player.player import Player
from billiards_vr.player.screens import REACH
from billiards_vr.storage.settings.values import Settings
from billiards_vr.ui.actions import TYPING_PAGES, Action, Page, TypeLetters
from billiards_vr.ui.board import board_for
from billiards_vr.ui.controls import Controls
from billiards_vr.ui.cue_state import cue_state
from billiards_vr.ui.guided_minute import GuidedMinute
from billiards_vr.ui.menu import Menu
from billiards_vr.ui.messages import AT_LENGTH, MessageLine, refusal_as_a_sentence
from billiards_vr.ui.online.notes import RoomNote
from billiards_vr.ui.online.words import PHRASES
from billiards_vr.ui.pages import panel_for
from billiards_vr.ui.people import People
from billiards_vr.ui.pocket_names import Vantage, vantage
from billiards_vr.ui.replay_words import replay_in_words
from billiards_vr.ui.result_card import ResultCard
from billiards_vr.ui.rulings import result_lines
from billiards_vr.ui.shots import coach_headline, cue_in_words
from billiards_vr.ui.signs import Signs, before_the_eyes
from billiards_vr.ui.state import ClientState, HandState, MenuState, ReplayState

_IDLE_LINE = 0.45  # m, of a hand that points at nothing
_FOLLOW_UP_EVERY = 0.06  # seconds, while nothing happens to a player in a headset
# How much is seen above and below the table, so that it lies clear of the page's panel.
_OVERHEAD_PAGES = {Page.CALL: (0.16, 0.8), Page.CHOICE: (0.1, 1.65)}


class Client:
    """Each frame is `begin_frame`, then the bar's `advance`, then `end_frame`."""

    def __init__(self, link: Link, settings: Settings) -> None:
        self.line = MessageLine()
        self.player = Player(link, settings, self._hear)
        self.menu = Menu(self.player.walker)
        self.online = self.menu.online
        self.controls = Controls(self.player, self.menu, self.line)
        self.people = People(self.player)
        self.guided_minute = GuidedMinute(self.player)
        self.signs = Signs(self.player)
        self._is_playing = True
        self._card = ResultCard()
        self._is_asked_to_choose = self._has_seen_the_choice = False
        self._sign_text = ""
        self._notes: tuple[RoomNote, ...] = ()
        self._last_followed: object = None  # how things stood at the last follow-up
        self._since_following = 0.0  # seconds of play
        self._unreported: str | None = None
        self._board = board_for(link.state)
        self._board_shows: object = None
        self.player.listen()

    def close(self) -> None:
        self.player.close()
        self.online.clipboard.close()

    @property
    def notice(self) -> str:
        """The text of the message line, with any result, replay or advice that goes with it."""
        player, state = self.player, self.player.link.state
        if player.screens.attended_in(state):  # what stands at the table does not follow them there
            return self.line.text
        if player.replay:
            return replay_in_words(player.replay, player.in_headset)
        unit = player.settings.exact_figures
        coach = coach_headline(state.coach, self.vantage, unit) if any(state.coach) else None
        line = self.line.text or (coach.text if coach else "")
        if state.match.turn.is_won:
            return f"{'. '.join(result_lines(state.match))}\n{line}".strip()
        return f"{line}\n{cue_in_words(player.cue, unit)}".strip()

    @property
    def vantage(self) -> Vantage:
        player = self.player
        return vantage(player.walker.layout.table, self._camera, player.head.position.plan)

    def report(self, trouble: str) -> None:
        """Show a problem on the message line. The menu hides that, so it waits for it to close."""
        self._unreported, self._last_followed = trouble if self.menu.page else None, None
        if not self._unreported:
            self.line.show(trouble, AT_LENGTH)

    def begin_frame(self, frame: InputFrame) -> None:
        """Take the frame's commands, which may pause the bar."""
        if frame.tracking is not self.player.tracking:
            self.menu.close()
        self.player.look(frame)
        frame = self.controls.online.microphone.without_the_talk_button(frame)
        if frame.commands:
            self._last_followed = None
            for command in sorted(frame.commands, key=lambda command: command.value):
                self.controls.handle_command(command)
        if frame.pressed:
            self.controls.handle_key(frame.pressed)
        self._is_playing = not (frame.is_paused or self.menu.page)
        self.player.pause(is_away=not self._is_playing)
        self.line.age(frame.seconds)

    def end_frame(self, frame: InputFrame) -> None:
        """Move the player, work the menu or the game, and bring the words up to date."""
        player, menu = self.player, self.menu
        player.move(frame, self._is_playing)
        if menu.page:
            self._work_the_menu(frame.typed)
        elif self._is_playing and self.signs.take_a_press():
            self.guided_minute.skip()
        if seat := player.act(frame, self._is_playing):
            self.controls.handle_action(seat)
        self._since_following += frame.seconds if self._is_playing else 0.0
        is_followed_up = self._is_a_follow_up_due(frame)
        if is_followed_up:
            self._follow_up(frame)
        self.people.update(frame.seconds)
        is_wanted = self._sign_text or self.guided_minute.instruction or player.cue.is_up
        if menu.page or not player.in_headset:
            self.signs.hide()
        elif is_followed_up or is_wanted or any(self.signs.state):
            self.signs.update(self._sign_text, self.guided_minute, self.people.faces)

    def state(self) -> ClientState:
        """All that the view and the sound need for this frame."""
        player, bar = self.player, self.player.link.state
        match, balls, replay, glowing = (
            bar.match,
            player.balls_in(bar),
            player.replay,
            player.glowing,
        )
        screen, head, in_headset = player.screens.attended_in(bar), player.head, player.in_headset
        shows = match.ruling_number, match.in_play, match.countdown, match.scene.players, match.turn
        if shows != self._board_shows:
            self._board_shows = shows
            if (board := board_for(bar)) != self._board:  # the view knows an unchanged one by `is`
                self._board = board
        return ClientState(
            bar=bar,
            time=player.time,
            settings=player.settings,
            in_headset=in_headset,
            spot=player.walker.spot,
            head=head,
            viewpoint=(None if in_headset else self._camera) or Viewpoint(head),
            balls=balls,
            glowing=glowing and glowing_balls(player, match, glowing),
            markers=markers(player, bar, balls),
            board=self._board,
            ladder=self.menu.ladder,
            signs=self.signs.state,
            cue=cue_state(player, match, glowing),
            replay=ReplayState(replay.trajectory, replay.time) if replay else None,
            menu=self._menu_state(self.menu.panel) if self.menu.panel else None,
            screen=screen.name if screen else None,
            lit_on_the_screen=tuple(player.screens.pointing.lit),
            hands=(self._hand(0, bool(screen)), self._hand(1, bool(screen))) if in_headset else (),
            people=self.people.state,
            arc=player.travel.arc,
            darkness=player.darkness,
            before_the_eyes=before_the_eyes(self._notes, head) if self._notes else None,
        )

    def _is_a_follow_up_due(self, frame: InputFrame) -> bool:
        """Always at the desk. In a headset, at a change, or else every few frames."""
        player = self.player
        state, cue, (left, right) = player.link.state, player.cue, player.hands
        hands = left.is_pulled, right.is_pulled, frame.is_talk_held, player.travel.arc is None
        game = cue.is_up, cue.caution, cue.speeds.shown, state.coach, state.match.ruling_number
        now = hands, game, player.settings, self.online.state, self.menu.page, self._is_playing
        before, self._last_followed = self._last_followed, now
        is_calm = player.in_headset and self._is_playing and not state.events and now == before
        return not is_calm or self._since_following >= _FOLLOW_UP_EVERY

    def _follow_up(self, frame: InputFrame) -> None:
        """Open any page that the game asks for, and bring the words up to date."""
        player, menu, notes = self.player, self.menu, self.controls.online.notes
        self.controls.follow_a_new_game()
        self.controls.online.update(frame)
        state = player.link.state
        if self._is_newly_to_choose(state) and not menu.page:
            self.controls.open(Page.CHOICE)
        self._card.follow(player.link)
        if state.last_match and not (menu.page or player.screens.attended):
            self._show_any_result()
        if menu.page:
            menu.camera, panel = self._camera, panel_for(menu.page, player, menu)
            if panel != menu.panel:  # an unchanged one keeps its layout
                menu.panel = panel
        if self._unreported:
            self.report(self._unreported)
        if self.line.message is not None:
            self.line.face(self.vantage)
        self.guided_minute.update(self._since_following)
        self._since_following = 0.0
        self._notes = notes.before_the_eyes(bool(menu.page)) if player.in_headset else ()
        if player.in_headset and not menu.page:
            self._sign_text = "\n".join((self.notice, *notes.in_a_headset())).strip()

    def _show_any_result(self) -> None:
        if self._card.is_due(self.player.link):
            self.controls.open(Page.RESULT)
            self.player.ask(TableCommand.REVIEW)

    def _menu_state(self, panel: Panel) -> MenuState:
        menu = self.menu
        is_typing = menu.page in TYPING_PAGES
        return MenuState(panel, menu.mount, tuple(menu.pointing.lit), is_typing)

    @property
    def _camera(self) -> Viewpoint | None:
        if self.player.in_headset:
            return None
        if self.menu.page in _OVERHEAD_PAGES:
            return overhead(self.player.walker.layout.table, *_OVERHEAD_PAGES[self.menu.page])
        return self.player.camera

    def _hear(self, message: Message) -> None:
        online, self._last_followed = self.controls.online, None
        self.controls.hear(message)
        match message:
            case Said(member, phrase):
                if not online.is_muted(message):
                    online.notes.add(f"{member.name}: {PHRASES[phrase]}")
                    self.people.say(member.number, PHRASES[phrase])
                return
            case GuestNews():
                online.hear(message)
                return
            case Refusal() if self.menu.page and self.online.is_in_a_room:  # which hides the line
                online.notes.add(refusal_as_a_sentence(message))
            case Ruled():
                self._is_asked_to_choose = not message.is_scripted
            case Announcement.GAME_STARTED:  # perhaps in another bar, whose rulings count anew
                self._board_shows = None
        self.line.tell(message)

    def _is_newly_to_choose(self, state: BarState) -> bool:
        """A room's question may come with no ruling: on taking a seat, or on coming back."""
        me = self.player.link.member
        is_asked, self._is_asked_to_choose = self._is_asked_to_choose, False
        if len(state.guests) < 2:
            return is_asked and state.must_choose(me)
        has_to = state.must_choose(me) and state.seating.side_of(me) is not None
        was_shown = self._has_seen_the_choice and not is_asked
        self._has_seen_the_choice = has_to and (was_shown or self.menu.page in (None, Page.CHOICE))
        return has_to and not was_shown

    def _work_the_menu(self, typed: str) -> None:
        """Pass on typing, and presses on the panel that the player was last shown."""
        menu, hands = self.menu, self.player.hands
        if typed and menu.page in TYPING_PAGES:
            self.controls.handle_action(TypeLetters(typed))
        elif menu.panel and (pressed := menu.pointing.update(menu.panel.form, menu.mount, hands)):
            action, side = pressed
            assert isinstance(action, Action)
            self.controls.handle_action(action, side)
        elif menu.page is Page.CALL:
            off_the_panel = (
                h for h, reach in zip(hands, menu.pointing.reach, strict=True) if not reach
            )
            if self.player.point_to_call(off_the_panel):
                menu.close()

    def _hand(self, side: int, is_at_a_screen: bool) -> HandState | None:
        hand = self.player.hands[side]
        if hand.input is None:
            return None
        line = self._line_length(side, hand.input.pose.position, is_at_a_screen)
        return HandState(hand.input, line)

    def _line_length(self, side: int, start: Vec3, is_at_a_screen: bool) -> float:
        """A line runs to what the hand points at. There is none while it is otherwise busy."""
        player = self.player
        hand, screens, arc = player.hands[side], player.screens, player.travel.arc
        if self.menu.panel:
            return self.menu.pointing.reach[side] or _IDLE_LINE
        if reach := self.signs.pointing.reach[side]:
            return reach
        if offer := screens.offered[side]:
            return offer[1] if offer[1] <= REACH else _IDLE_LINE
        if is_at_a_screen and not arc:
            return screens.pointing.reach[side] or _IDLE_LINE
        ball = hand.carry.ball if hand.carry else hand.hover
        cue = player.cue
        is_on_the_cue = cue.is_up and not (cue.held.is_resting and (ball or side != cue.back_hand))
        if arc or is_on_the_cue or (ball and hand.is_touching):
            return 0.0
        pose = player.balls.get(ball) if ball else None
        return math.dist(pose.position, start) if pose else _IDLE_LINE
