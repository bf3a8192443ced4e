"""The whole game, with no display: input frames in, state out."""

from collections.abc import Collection

from billiards_vr.game import deeds
from billiards_vr.game.actions import Page, Type
from billiards_vr.game.cue.camera import FOR_CALLING, FOR_CHOOSING
from billiards_vr.game.cue.cue import Cue
from billiards_vr.game.cue.grips import Grips
from billiards_vr.game.hand import Hand
from billiards_vr.game.host import Host
from billiards_vr.game.markers import Marker, markers
from billiards_vr.game.menu import Menu
from billiards_vr.game.notices import AT_LENGTH, News, result_lines
from billiards_vr.game.pages import panel_for
from billiards_vr.game.screens import Screens
from billiards_vr.game.travel import Travel
from billiards_vr.game.walking import Walker
from billiards_vr.match.match import Match
from billiards_vr.model.balls import Ball
from billiards_vr.model.dimensions import BALL_RADIUS
from billiards_vr.model.events import Event
from billiards_vr.model.frames import (
    EYE_HEIGHT,
    FIRST_PITCH,
    ButtonNames,
    Command,
    InputFrame,
    Pulse,
    Tracking,
)
from billiards_vr.model.pockets import Pocket
from billiards_vr.model.space import UP, Pose, Rotation, Vec3
from billiards_vr.model.viewpoint import Viewpoint
from billiards_vr.storage.layout import Layout
from billiards_vr.storage.saves import SaveStore
from billiards_vr.storage.settings.values import Settings, Skill

_BLINK_SECONDS = 0.15


class Game:
    """It is handed its time, and reads no clock."""

    def __init__(
        self, match: Match, layout: Layout, settings: Settings, saves: SaveStore | None = None
    ) -> None:
        self.match = match
        self.layout = layout
        self.settings = settings
        self.time = 0.0
        self.tracking = Tracking.NONE
        self.controller = ButtonNames()
        self.wants_to_quit = False
        self.news = News()
        self.host = Host(match, self.news, saves)
        self.cue = Cue(self.host, self.news, layout)
        self.walker = Walker(layout)
        self.walker.tracked_head = Pose(UP * EYE_HEIGHT, Rotation.facing(0.0, FIRST_PITCH))
        self.travel = Travel(self.walker, layout)
        self.menu = Menu(self.walker, layout)
        self.screens = Screens(
            self.walker, layout, self.news, saves, settings.players, match.scene.seed
        )
        self.hands = (Hand(match, layout, self.news), Hand(match, layout, self.news))
        """Left, then right."""
        self.pointed_at: Ball | Pocket | None = None
        """What a press would call."""
        self._grips = Grips()
        self._blink_ends = 0.0
        self._untold: str | None = None
        self.balls = self._ball_poses()
        """Every ball that can be seen, those in hand too."""

    @property
    def head(self) -> Pose:
        return self.walker.head

    @property
    def in_headset(self) -> bool:
        return self.tracking is not Tracking.NONE

    @property
    def viewpoint(self) -> Viewpoint:
        """For the desktop."""
        return self._camera or Viewpoint(self.head)

    @property
    def events(self) -> list[Event]:
        """Those of the last frame."""
        return self.host.events

    @property
    def glowing(self) -> set[Ball]:
        """The balls that a hand is on."""
        balls = (hand.carry.ball if hand.carry else hand.hover for hand in self.hands)
        return {ball for ball in balls if ball} | ({Ball.CUE} if self.cue.sliding else set())

    @property
    def markers(self) -> list[Marker]:
        return list(markers(self))

    @property
    def notice(self) -> str:
        if self.screens.attended:  # what stands at the table does not follow the player there
            return self.news.line
        if replay := self.host.replay:
            return "Replay, in slow motion" if replay.is_slow else "Replay"
        line = self.news.line or self.host.coach.words
        return "\n".join(filter(None, (". ".join(result_lines(self.match)), line)))

    @property
    def darkness(self) -> float:
        """A headset blinks at a jump, and dims while the head is inside something."""
        if not self.in_headset:
            return 0.0
        if self.layout.is_solid(self.head.position):
            return 0.9
        return max(0.0, self._blink_ends - self.time) / _BLINK_SECONDS

    def tell(self, trouble: str) -> None:
        """The menu hides the news, so this waits until it closes."""
        self._untold = trouble if self.menu.page else None
        if not self._untold:
            self.news.tell(trouble, AT_LENGTH)

    def finish_scene(self) -> None:
        """Play the scene's moves out at once. Raises SceneError if one cannot be made."""
        self.host.live.finish_script()
        self.balls = self._ball_poses()

    def take_or_leave_the_cue(self, side: int) -> None:
        if any(hand.carry for hand in self.hands):
            self.news.tell("Put the ball down first.")
        elif self.cue.back_hand != side and not (self.cue.is_up and self.menu.page):
            self.cue.put_down()
            self.cue.take(side, None if self.in_headset else self.head)
            self.learn({Skill.TAKE_THE_CUE})
        else:
            if self.cue.camera:  # the player stands up where they were aiming from
                self.travel.face((0.0, 0.0), standing=self.viewpoint.eye.position.plan)
            self.cue.put_down()

    def learn(self, skills: Collection[Skill]) -> None:
        if self.in_headset and (new := sorted(set(skills).difference(self.settings.learned))):
            self.settings = self.settings.changed(learned=(*self.settings.learned, *new))

    def update(self, frame: InputFrame) -> None:
        self.time += frame.seconds
        jumps, spot = self.walker.jumps, self.walker.spot
        self._follow_the_head(frame)
        for command in sorted(frame.commands, key=lambda command: command.value):
            deeds.obey(self, command)
        is_playing = not (frame.is_paused or self.menu.page)
        seconds = frame.seconds if is_playing else 0.0
        self.news.age(frame.seconds)
        if is_playing:
            self.host.advance(seconds)
        self.screens.advance(seconds)
        for hand, given in zip(self.hands, (frame.left, frame.right), strict=True):
            hand.begin_frame(given, frame.seconds)

        hands_are_free = is_playing and not self.travel.awaits_trigger
        self._travel(frame, is_playing)
        self._pose_hands()
        self.pointed_at = None
        if self.menu.page:
            self._work_the_menu(frame.typed)
        elif self.host.replay and any(hand.was_just_pulled for hand in self.hands):
            self.host.replay, hands_are_free = None, False
        if self.walker.jumps != jumps:
            self._after_a_jump()
        if self.walker.spot != spot:  # or walking would be a stroke
            self.cue.held.interrupt()
        hands_are_free = self._work_the_screens(frame, hands_are_free)
        self._handle_balls(seconds, hands_are_free and not self.host.is_showing)
        self._handle_the_cue(frame, hands_are_free)
        self.host.end_frame(seconds)
        if self.host.has_a_question and not self.menu.page:
            self.menu.open(Page.CHOICE, self.in_headset)
        self._show_the_menu()
        if self._untold:
            self.tell(self._untold)

    @property
    def _camera(self) -> Viewpoint | None:
        if self.menu.page in (Page.CALL, Page.CHOICE) and not self.in_headset:
            return FOR_CALLING if self.menu.page is Page.CALL else FOR_CHOOSING
        return self.cue.camera.viewpoint if self.cue.camera else self.screens.camera

    def _follow_the_head(self, frame: InputFrame) -> None:
        before, self.walker.tracked_head = self.head, frame.head
        if frame.tracking is not self.tracking:  # another device takes over where the last left off
            self.tracking = frame.tracking
            self.walker.jump(before.position.plan, before.heading)
            self.travel.measure_height()
            self.menu.close()
            self.cue.put_down()
            self.screens.leave()
        elif frame.commands & {Command.RECENTRE, Command.ORIGIN_MOVED}:
            self.walker.jump(before.position.plan, before.heading)

    def _travel(self, frame: InputFrame, is_playing: bool) -> None:
        travel = self.travel
        was_moving_the_world = travel.moves_the_world
        if is_playing and not self._camera:
            self.walker.walk(frame.walk, frame.seconds)
            travel.update(frame, self.hands, self.settings)
            self.learn(travel.used)
        else:
            travel.stop()
        if was_moving_the_world and not travel.moves_the_world:
            self.settings = self.settings.changed(table_raise=round(travel.table_raise, 3))
        travel.fit_height(self.tracking, self.settings)

    def _pose_hands(self) -> None:
        for hand in self.hands:
            hand.stand_at(self.walker.spot)
            self.controller = hand.buttons.names if hand.buttons else self.controller

    def _work_the_menu(self, typed: str) -> None:
        """The player presses the panel that they were last shown."""
        menu = self.menu
        if typed and menu.page is Page.NAME:
            deeds.do(self, Type(typed))
        elif menu.panel and (
            pressed := menu.pointing.update(menu.panel.face, menu.mount, self.hands)
        ):
            deeds.do(self, *pressed)
        elif menu.page is Page.CALL:
            self._point_to_call()

    def _work_the_screens(self, frame: InputFrame, hands_are_free: bool) -> bool:
        """Returns whether the hands are still free for the pool table."""
        screens, was_attending = self.screens, self.screens.attended
        is_busy = self.cue.is_up or any(hand.carry for hand in self.hands)
        screens.offer(self.hands, hands_are_free and not is_busy, self.in_headset)
        if not hands_are_free:
            screens.interrupt()
        elif seat := screens.work(frame, self.hands):
            deeds.do(self, seat)
        screens.save()
        return hands_are_free and not (was_attending or screens.attended)

    def _point_to_call(self) -> None:
        for hand, reach in zip(self.hands, self.menu.pointing.reach, strict=True):
            thing = (
                self.cue.calling.pointed_at(hand.input.pose) if hand.input and not reach else None
            )
            self.pointed_at = thing or self.pointed_at
            if thing and hand.was_just_pulled:
                self.cue.call_out(thing, hand)
                if isinstance(thing, Pocket):
                    self.menu.close()

    def _show_the_menu(self) -> None:
        menu = self.menu
        menu.camera, panel = self._camera, menu.page and panel_for(menu.page, self)
        if panel != menu.panel:  # an unchanged one keeps its layout
            menu.panel = panel

    def _after_a_jump(self) -> None:
        self._blink_ends = self.time + _BLINK_SECONDS
        self.cue.held.interrupt()
        self.screens.interrupt()
        for hand in self.hands:
            if hand.carry:
                hand.carry.forget_movement()

    def _handle_balls(self, seconds: float, hands_are_free: bool) -> None:
        self.balls, cue = self._ball_poses(), self.cue
        for side, (hand, other) in enumerate((self.hands, self.hands[::-1])):
            carried = hand.carry
            is_on_the_cue = cue.is_up and (
                cue.camera or cue.held.is_locked or side != cue.back_hand
            )
            if hand.input and hands_are_free and not is_on_the_cue:
                hand.handle(hand.input, self.balls, seconds, may_point=not cue.is_up)
            else:
                hand.rest(seconds)
            if hand.carry and other.carry and hand.carry.ball is other.carry.ball:
                other.carry = None  # passed from hand to hand
            if carried or hand.carry:
                self.balls = self._ball_poses()
            if hand.carry and not carried:
                self.learn({Skill.GRAB})

    def _handle_the_cue(self, frame: InputFrame, hands_are_free: bool) -> None:
        side = self._grips.update(self.hands, frame.seconds)
        for index, hand in enumerate(self.hands):
            side = index if hand.is_at_the_rack and hand.was_just_pulled else side
        if side is not None and hands_are_free:
            self.take_or_leave_the_cue(side)
            self.hands[side].pulse, hands_are_free = Pulse.GRAB, False
        self.cue.update(frame, self.hands, self.settings, hands_are_free)
        self.learn(self.cue.used)
        if place := self.cue.sliding:
            lifted = Vec3(*place, BALL_RADIUS * 1.3)
            self.balls[Ball.CUE] = Pose(lifted, self.balls[Ball.CUE].rotation)

    def _ball_poses(self) -> dict[Ball, Pose]:
        poses = self.host.poses()
        for hand in self.hands:
            if (carry := hand.carry) and carry.ball in self.match.held:
                poses[carry.ball] = Pose(carry.position, poses[carry.ball].rotation)
        return poses
