"""The whole game, with no display: input frames in, state out."""

from collections.abc import Hashable
from dataclasses import dataclass

from billiards_vr.controls.frames import EYE_HEIGHT, ButtonNames, Command, InputFrame, Tracking
from billiards_vr.errors import SceneError
from billiards_vr.game.hand import Hand
from billiards_vr.game.menu import Menu
from billiards_vr.game.notices import notice_for, result_lines
from billiards_vr.game.pages import Adjust, Deed, Page, Shift
from billiards_vr.game.reach import ground_below
from billiards_vr.game.travel import Travel
from billiards_vr.game.walking import Walker
from billiards_vr.match.live import LiveMatch
from billiards_vr.match.match import Match
from billiards_vr.scene.layout import Layout
from billiards_vr.settings.values import Settings, Skill
from billiards_vr.space import UP, Pose, Rotation, Vec3
from billiards_vr.table.balls import Ball
from billiards_vr.table.dimensions import BALL_RADIUS, HEAD_SPOT, HOLE_RADIUS, RAIL_HEIGHT
from billiards_vr.table.events import Event

_NOTICE_SECONDS = 3.5
_TROUBLE_SECONDS = 12.0
_BLINK_SECONDS = 0.15


@dataclass(frozen=True)
class Marker:
    """A ring on the spot below a carried ball."""

    centre: Vec3
    radius: float


class Game:
    """It is handed its time, and reads no clock."""

    def __init__(self, match: Match, layout: Layout, settings: Settings) -> None:
        self.match = match
        self.layout = layout
        self.settings = settings
        self.time = 0.0
        self.tracking = Tracking.NONE
        self.wants_to_quit = False
        self.walker = Walker(layout)
        self.walker.tracked_head = Pose(UP * EYE_HEIGHT)
        self.travel = Travel(self.walker, layout)
        self.menu = Menu(self.walker, layout)
        self.hands = (Hand(match, layout), Hand(match, layout))
        """Left, then right."""
        self.events: list[Event] = []
        """Those of the last frame."""
        self._live = LiveMatch(match)
        self._notice, self._notice_ends = "", 0.0
        self._blink_ends = 0.0
        self._controller = ButtonNames()
        self.balls = self._ball_poses()
        """Every ball that can be seen, those in hand too."""

    @property
    def head(self) -> Pose:
        return self.walker.head

    @property
    def in_headset(self) -> bool:
        return self.tracking is not Tracking.NONE

    @property
    def glowing(self) -> set[Ball]:
        """The balls that a hand is on."""
        balls = (hand.carry.ball if hand.carry else hand.hover for hand in self.hands)
        return {ball for ball in balls if ball}

    @property
    def markers(self) -> list[Marker]:
        return [
            Marker(Vec3(*carry.pocket.centre, RAIL_HEIGHT), HOLE_RADIUS * 1.15)
            if carry.pocket
            else Marker(ground_below(carry.position, self.layout), BALL_RADIUS * 1.2)
            for hand in self.hands
            if (carry := hand.carry)
        ]

    @property
    def notice(self) -> str:
        news = self._notice if self.time < self._notice_ends else ""
        return ". ".join(result_lines(self.match.scoreboard)) or news

    @property
    def darkness(self) -> float:
        """A headset blinks at a jump, and dims while the head is inside something."""
        if not self.in_headset:
            return 0.0
        if self.layout.is_solid(self.head.position):
            return 0.9
        return max(0.0, self._blink_ends - self.time) / _BLINK_SECONDS

    def tell(self, trouble: str) -> None:
        self._announce(trouble, _TROUBLE_SECONDS)

    def finish_scene(self) -> None:
        """Play the scene's moves out at once. Raises SceneError if one cannot be made."""
        self._live.finish_script()
        self.balls = self._ball_poses()

    def update(self, frame: InputFrame) -> None:
        self.time += frame.seconds
        jumps = self.walker.jumps
        self._follow_the_head(frame)
        for command in sorted(frame.commands, key=lambda command: command.value):
            self._obey(command)
        is_playing = not (frame.is_paused or self.menu.page)
        if is_playing:
            self._run_the_table(frame.seconds)
        for hand, given in zip(self.hands, (frame.left, frame.right), strict=True):
            hand.feel_trigger(given)

        hands_are_free = is_playing and not self.travel.awaits_trigger
        self._travel(frame, is_playing)
        self._pose_hands(frame)
        if self.menu.page:
            self._work_the_menu()
        if self.walker.jumps != jumps:
            self._after_a_jump()
        self._handle_balls(frame.seconds if is_playing else 0.0, hands_are_free)
        self.events = self.match.take_events()
        for event in self.events:
            if notice := notice_for(event, self.match.scoreboard):
                self._announce(notice, _NOTICE_SECONDS)

    def _follow_the_head(self, frame: InputFrame) -> None:
        before, self.walker.tracked_head = self.head, frame.head
        if frame.tracking is not self.tracking:  # another device takes over where the last left off
            self.tracking = frame.tracking
            self.walker.jump(before.position.plan, before.heading)
            self.travel.measure_height()
            self.menu.close()
        elif frame.commands & {Command.RECENTRE, Command.ORIGIN_MOVED}:
            self.walker.jump(before.position.plan, before.heading)

    def _obey(self, command: Command) -> None:
        match command:
            case Command.MENU if self.menu.page:
                self.menu.close()
            case Command.MENU:
                self.menu.open(Page.MAIN, self.in_headset)
                self._learn({Skill.MENU})
            case Command.HELP if self.menu.page is Page.HELP:
                self.menu.close()
            case Command.HELP:
                self.menu.open(Page.HELP, self.in_headset)
            case Command.GO_TO_CUE_BALL:
                self._do(Deed.GO_TO_CUE_BALL)
                self._learn({Skill.GO_TO_CUE_BALL})
            case Command.RECENTRE:
                self._do(Deed.RECENTRE)

    def _run_the_table(self, seconds: float) -> None:
        try:
            self._live.advance(seconds)
        except SceneError as error:  # the player may have sunk a ball that the scene wanted
            self.tell(f"The scene stopped. {error}")

    def _travel(self, frame: InputFrame, is_playing: bool) -> None:
        travel = self.travel
        was_moving_the_world = travel.moves_the_world
        if is_playing:
            self.walker.walk(frame.walk, frame.seconds)
            travel.update(frame, self.hands, self.settings)
            self._learn(travel.used)
        else:
            travel.stop()
        if was_moving_the_world and not travel.moves_the_world:
            self.settings = self.settings.changed(table_raise=round(travel.table_raise, 3))
        travel.fit_height(self.tracking, self.settings)

    def _pose_hands(self, frame: InputFrame) -> None:
        for hand, given in zip(self.hands, (frame.left, frame.right), strict=True):
            hand.input = given and given.in_room(self.walker.spot)
            self._controller = given.names if given else self._controller

    def _work_the_menu(self) -> None:
        menu, controller = self.menu, self._controller if self.in_headset else None
        menu.refresh(self.settings, controller, self.match.is_under_way)
        if menu.panel and (pressed := menu.pointing.update(menu.panel, menu.mount, self.hands)):
            self._do(*pressed)
            menu.refresh(self.settings, controller, self.match.is_under_way)

    def _do(self, action: Hashable, side: int = 1) -> None:
        travel = self.travel
        match action:
            case Page():
                self.menu.page = action
            case Adjust(setting, steps):
                self.settings = self.settings.adjusted(setting, steps)
                if setting == "seated":
                    travel.measure_height()
            case Shift(away, left):
                self.walker.slide(Rotation.facing(self.head.heading).apply(Vec3(-away, -left)))
            case Deed.TURN_LEFT | Deed.TURN_RIGHT:
                travel.snap_turn(self.settings.snap_turn * (1 if action is Deed.TURN_LEFT else -1))
            case Deed.SHOW_HINTS:
                self.settings = self.settings.changed(learned=())
            case Deed.QUIT:
                self.wants_to_quit = True
            case Deed.PLAY_ON:
                self.menu.close()
            case Deed.NEW_GAME:
                self._live.start_again()
                self._notice = ""
                self.menu.close()
            case Deed.TELEPORT:
                travel.aim_by_trigger(side)
                self._announce(
                    f"Point at the floor. {self._controller.trigger}: go there", _NOTICE_SECONDS
                )
                self.menu.close()
            case Deed.GO_TO_CUE_BALL:
                cue = self.match.world.places().get(Ball.CUE, HEAD_SPOT)
                travel.face(cue, standing=cue)
                self.menu.close()
            case Deed.RECENTRE:
                travel.face((0.0, 0.0), standing=self.head.position.plan)
                travel.measure_height()
                self.menu.close()

    def _after_a_jump(self) -> None:
        self._blink_ends = self.time + _BLINK_SECONDS
        for hand in self.hands:
            if hand.carry:
                hand.carry.forget_movement()

    def _handle_balls(self, seconds: float, hands_are_free: bool) -> None:
        self.balls = self._ball_poses()
        for hand, other in (self.hands, self.hands[::-1]):
            carried = hand.carry
            if hand.input and hands_are_free:
                hand.handle(hand.input, self.balls, seconds)
            else:
                hand.rest(seconds)
            if hand.carry and other.carry and hand.carry.ball is other.carry.ball:
                other.carry = None  # passed from hand to hand
            if carried or hand.carry:
                self.balls = self._ball_poses()
            if hand.carry and not carried:
                self._learn({Skill.GRAB})

    def _ball_poses(self) -> dict[Ball, Pose]:
        poses = self._live.poses() | self.match.held
        for hand in self.hands:
            if (carry := hand.carry) and carry.ball in self.match.held:
                poses[carry.ball] = Pose(carry.position, poses[carry.ball].rotation)
        return poses

    def _learn(self, skills: set[Skill]) -> None:
        if self.in_headset and (new := sorted(skills.difference(self.settings.learned))):
            self.settings = self.settings.changed(learned=(*self.settings.learned, *new))

    def _announce(self, notice: str, seconds: float) -> None:
        self._notice, self._notice_ends = notice, self.time + seconds
