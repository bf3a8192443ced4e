"""One person in the bar, with no display."""

from collections.abc import Collection, Iterable, Mapping

from billiards_vr.arcade.seats import NameSeat
from billiards_vr.bar.link import Link
from billiards_vr.bar.messages import Announcement, TakenBack
from billiards_vr.bar.requests import Pause, Request
from billiards_vr.bar.state import BarState
from billiards_vr.model.balls import Ball
from billiards_vr.model.bindings import KeyNames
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
from billiards_vr.model.refusals import Cause, Refusal
from billiards_vr.model.space import UP, Pose, Rotation, Vec3
from billiards_vr.model.viewpoint import USUAL_FIELD_OF_VIEW, Viewpoint, spread_for
from billiards_vr.player.cue.adapter import PATIENCE, AdapterFitting
from billiards_vr.player.cue.cue import Cue
from billiards_vr.player.cue.grips import Grips
from billiards_vr.player.hand import Hand
from billiards_vr.player.hurrying import Hurrying
from billiards_vr.player.messages import Remark, Tell
from billiards_vr.player.reach import BallCentres
from billiards_vr.player.replay import Replay
from billiards_vr.player.screens import ScreenControls
from billiards_vr.player.travel import BridgeHand, Travel
from billiards_vr.player.walking import Walker
from billiards_vr.storage.settings.values import Settings, Skill

_BLINK_SECONDS = 0.15
_RECENTRING = frozenset({Command.RECENTRE, Command.ORIGIN_MOVED})
_SLIDING_HEIGHT = 1.3  # ball radii, of a cue ball that the mouse is moving


class Player:
    """Shares each input frame among the walker, the hands, the cue and the screens.

    Each frame is `look`, `pause`, and then, once the bar has advanced, `move` and `act`.
    """

    def __init__(self, link: Link, settings: Settings, tell: Tell) -> None:
        self.link = link
        self.settings = settings
        self.time = 0.0
        self.tracking = Tracking.NONE
        self.in_headset = False
        self.controller = ButtonNames()
        self.keyboard_letters: Mapping[str, str] = {}
        """What their keyboard types, where a US one would differ."""
        self._keys = KeyNames(settings.keys, self.keyboard_letters)
        self.walker = Walker(link.state.layout)
        self.walker.tracked_head = Pose(UP * EYE_HEIGHT, Rotation.facing(0.0, FIRST_PITCH))
        self.travel = Travel(self.walker)
        self.hands = (Hand(link, tell), Hand(link, tell))
        """Left, then right."""
        self.cue = Cue(link, tell)
        self.screens = ScreenControls(link, self.walker, tell)
        self.hurrying = Hurrying(link)
        self.replay: Replay | None = None
        self.pointed_at: Ball | Pocket | None = None
        """What a press would call."""
        self._tell = tell
        self._grips = Grips()
        self._centres = BallCentres({})
        self._fitting: AdapterFitting | None = None
        self._pause = Pause()
        self._blink_ends = 0.0
        self._frame_start = self.walker.jumps, self.walker.spot  # as the frame began
        self._hands_are_free = self._were_idle = False
        self._is_only_pointing = False  # so there is no travel, grip or hurrying to follow

    def close(self) -> None:
        self.cue.guide.close()

    @property
    def head(self) -> Pose:
        return self.walker.head

    @property
    def keys(self) -> KeyNames:
        bindings, letters = self.settings.keys, self.keyboard_letters
        if self._keys.bindings is not bindings or self._keys.letters is not letters:
            self._keys = KeyNames(bindings, letters)
        return self._keys

    @property
    def camera(self) -> Viewpoint | None:
        """The desktop's camera, when it is not the usual view from the head."""
        field = self.settings.field_of_view
        if self.cue.camera:
            return self.cue.camera.viewpoint(field)
        if self.screens.attended or self.in_headset or field == USUAL_FIELD_OF_VIEW:
            return self.screens.camera(field)
        return Viewpoint(self.head, spread_for(field))

    @property
    def leading_hand(self) -> int:
        """The side that takes the cue: the preferred one, unless only the other is on."""
        side = int(not (self.in_headset and self.settings.left_handed))
        return 1 - side if self.hands[1 - side].buttons and not self.hands[side].buttons else side

    @property
    def is_watching(self) -> bool:
        """Whether they are watching a replay, or a drill being shown or set up."""
        drill = self.link.state.drill
        return bool(self.replay or (drill and drill.is_busy))

    @property
    def balls(self) -> Mapping[Ball, Pose]:
        """The balls as this player sees them, in a replay or with the cue ball slid."""
        return self.balls_in(self.link.state)

    def balls_in(self, state: BarState) -> Mapping[Ball, Pose]:
        """`balls`, for a caller who already has the bar's state."""
        if self.replay:
            return self.replay.poses
        if not self.cue.sliding or (ball := state.match.cue_ball) not in state.balls:
            return state.balls
        lifted = Vec3(*self.cue.sliding, state.match.table.balls[ball].radius * _SLIDING_HEIGHT)
        return {**state.balls, ball: Pose(lifted, state.balls[ball].rotation)}

    @property
    def glowing(self) -> frozenset[Ball]:
        """The balls that a hand is on."""
        balls = set()
        for hand in self.hands:
            if ball := hand.carry.ball if hand.carry else hand.hover:
                balls.add(ball)
        if self.cue.sliding:
            balls.add(self.link.state.match.cue_ball)
        return frozenset(balls)

    @property
    def darkness(self) -> float:
        """From 0 to 1. A headset blinks at a jump, and dims while the head is in something."""
        if not self.in_headset:
            return 0.0
        if self.walker.layout.is_solid(self.walker.head.position):
            return 0.9
        return max(0.0, self._blink_ends - self.time) / _BLINK_SECONDS

    def look(self, frame: InputFrame) -> None:
        """Follow the head."""
        walker = self.walker
        self.time, self._frame_start = self.time + frame.seconds, (walker.jumps, walker.spot)
        before, walker.tracked_head = walker.head, frame.head
        if frame.tracking is not self.tracking:  # another device takes over where the last left off
            self.tracking, self.in_headset = frame.tracking, frame.tracking is not Tracking.NONE
            walker.jump(before.position.plan, before.heading)
            self.travel.measure_height()
            self.cue.put_down()
            self.screens.leave()
        elif not frame.commands.isdisjoint(_RECENTRING):
            walker.jump_over_the_table(before.position.plan, before.heading)

    def pause(self, is_away: bool) -> None:
        """Tell the bar whether its time need run for this player."""
        is_off_the_table = is_away or self.replay is not None
        if self._pause.table != is_off_the_table or self._pause.screens != is_away:
            self._pause = Pause(table=is_off_the_table, screens=is_away)
            self.link.submit(self._pause)

    def listen(self) -> None:
        """Pass on what the bar has said, and keep up with a change of table."""
        for message in self.link.take_messages():
            if isinstance(message, TakenBack):
                self.cue.offer_again(message.stroke)
            elif message is Announcement.GAME_STARTED:
                self.replay = None
                self.cue.begin_again()
                for hand in self.hands:
                    hand.begin_again()
            self._tell(message)
        if (layout := self.link.state.layout) is not self.walker.layout:
            self.walker.enter(layout)
            place = self.head.position.plan
            if self.walker.standing_place(place) != place:  # the new table stands there
                self.walker.jump(place)

    def move(self, frame: InputFrame, is_playing: bool) -> None:
        """Walk, teleport or turn, and then pose the hands."""
        self.listen()
        if is_playing and not self.in_headset:
            self.screens.glide(frame.seconds)
        left, right = self.hands
        left.begin_frame(frame.left, frame.seconds)
        right.begin_frame(frame.right, frame.seconds)
        self._hands_are_free = is_playing and not self.travel.awaits_trigger
        is_walking_or_aiming = not self.in_headset or self.cue.is_up or any(frame.walk)
        are_idle = left.is_idle and right.is_idle and not is_walking_or_aiming
        are_idle = are_idle and self._hands_are_free
        self._is_only_pointing, self._were_idle = are_idle and self._were_idle, are_idle
        if not self._is_only_pointing:
            self._grips.ignore_while(self.cue.held.is_stroking, self.hands)
            self._travel(frame, is_playing)
        self.travel.fit_height(self.tracking, self.settings)
        for hand in self.hands:
            hand.stand_at(self.walker.spot)
            self.controller = hand.buttons.names if hand.buttons else self.controller
        self.pointed_at = None

    def act(self, frame: InputFrame, is_playing: bool) -> NameSeat | None:
        """Work the screens, the balls and the cue. Returns a seat whose name is to be typed."""
        are_free = self._hands_are_free
        if is_playing and (replay := self.replay):
            replay.update(frame, self.hands)
            are_free &= not replay.is_held
            self.replay = None if replay.is_over else replay
        self._note_any_jump()
        screens, was_attending = self.screens, self.screens.attended
        is_busy = self.cue.is_up or self._is_carrying
        is_new = screens.offer(self.hands, was_attending, are_free and not is_busy, self.in_headset)
        if not are_free:
            screens.interrupt()
        is_attending = was_attending or (is_new and screens.attended)
        seat = screens.work(frame, self.hands) if are_free and is_attending else None
        are_free = are_free and not (was_attending or (is_attending and screens.attended))
        self._handle_balls(frame.seconds if is_playing else 0.0, are_free and not self.is_watching)
        self._handle_the_cue(frame, are_free)
        if not self._is_only_pointing:
            self.hurrying.update(frame, self.hands, is_playing and not self.replay)
        self.listen()
        return seat

    def ask(self, request: Request) -> bool:
        """Make a request, and be told if it is refused. Returns whether it was carried out."""
        refusal = self.link.submit(request)
        self.listen()
        if refusal:
            self._tell(refusal)
        return refusal is None

    def start_replay(self, is_slow: bool) -> None:
        state = self.link.state
        if not state.last_shot:
            self._tell(Remark.NOTHING_TO_REPLAY)
        elif state.trajectory and state.match.is_still:
            shown = self.replay  # of an older shot, if someone else has played since it began
            followed = shown.followed if shown and shown.trajectory is state.trajectory else None
            self.replay = Replay(state.trajectory, is_slow, followed)
        else:
            self._tell(Refusal(Cause.NOT_STILL))

    def take_or_leave_the_cue(self, side: int) -> None:
        if self._is_carrying:
            self._tell(Remark.PUT_THE_BALL_DOWN)
        elif self.cue.back_hand != side:
            self.cue.put_down()
            self.cue.take(side, None if self.in_headset else self.head)
            self.learn({Skill.TAKE_THE_CUE})
        else:
            if camera := self.cue.camera:  # the player stands up where they were aiming from
                self.travel.face((0.0, 0.0), standing=camera.eye.plan)
            self.cue.put_down()

    def go_to_a_screen(self, name: str) -> None:
        """Step up to it, from anywhere in the bar."""
        if self._is_carrying:
            self._tell(Remark.PUT_THE_BALL_DOWN)
            return
        self.replay = None
        self.cue.put_down()
        self.screens.stand_before(name)
        self.screens.step_up(name, self.in_headset)

    def fit_an_adapter(self) -> None:
        """Measure a cue adapter's angle from the strokes that the player makes next."""
        self.cue.put_down()
        self._fitting = AdapterFitting()
        self._tell(Remark.FIT_THE_ADAPTER)

    def point_to_call(self, hands: Iterable[Hand]) -> bool:
        """Call what one of these hands presses on. Returns whether that completes the call."""
        is_complete = False
        for hand in hands:
            if thing := hand.input and self.cue.calling.pointed_at(hand.input.pose):
                self.pointed_at = thing
                if hand.was_just_pulled:
                    self.cue.calling.call_out(thing, hand)
                    is_complete |= thing in (*Pocket, *self.cue.calling.allowed.nominations)
        return is_complete

    def learn(self, skills: Collection[Skill]) -> None:
        """Note the controls that have been used in a headset, so that their hints go."""
        if (
            skills
            and self.in_headset
            and (new := sorted(set(skills).difference(self.settings.learned)))
        ):
            self.settings = self.settings.changed(learned=(*self.settings.learned, *new))

    @property
    def _is_carrying(self) -> bool:
        return bool(self.hands[0].carry or self.hands[1].carry)

    @property
    def _bridge_hand(self) -> BridgeHand | None:
        if (back_hand := self.cue.back_hand) is None:
            return None
        match = self.link.state.match
        if not match.is_at_rest or (place := match.places.get(match.cue_ball)) is None:
            return None
        held = self.cue.held
        return BridgeHand(
            back_hand if held.is_one_handed else 1 - back_hand, place, held.is_planted
        )

    def _travel(self, frame: InputFrame, is_playing: bool) -> None:
        travel = self.travel
        was_moving_the_world = travel.moves_the_world
        is_on_foot = self.in_headset or not (self.cue.is_up or self.screens.attended)
        if is_playing and is_on_foot:
            is_winding = self.replay and frame.aim.winding  # with keys that otherwise walk
            if any(frame.walk) and not is_winding:
                self.walker.walk(frame.walk, frame.seconds)
            heeds_grips = not self._grips.are_ignored
            travel.update(frame, self.hands, self.settings, self._bridge_hand, heeds_grips)
            self.learn(travel.used)
        else:
            travel.stop()
        if was_moving_the_world and not travel.moves_the_world:
            self.settings = self.settings.changed(table_raise=round(travel.table_raise, 3))

    def _note_any_jump(self) -> None:
        """Interrupt the hands if the player has moved, or a teleport would be a throw."""
        jumps, spot = self._frame_start
        if self.walker.jumps != jumps:
            self._blink_ends = self.time + _BLINK_SECONDS
            self.screens.interrupt()
            for hand in self.hands:
                if hand.carry:
                    hand.carry.forget_movement()
        if self.walker.jumps != jumps or self.walker.spot != spot:
            self.cue.held.interrupt()

    def _handle_balls(self, seconds: float, hands_are_free: bool) -> None:
        cue = self.cue
        for side, (hand, other) in enumerate((self.hands, self.hands[::-1])):
            carried = hand.carry
            is_free = not cue.is_up or cue.held.is_resting
            is_on_the_cue = not is_free and (
                cue.camera or cue.held.is_locked or side != cue.back_hand
            )
            if hand.input and hands_are_free and not is_on_the_cue:
                state = self.link.state  # the other hand may just have changed it
                if (balls := self.balls_in(state)) is not self._centres.balls:
                    self._centres = BallCentres(balls)
                hand.handle(hand.input, self._centres, state.layout, seconds, is_free)
            else:
                hand.rest(seconds)
            if hand.carry and other.carry and hand.carry.ball is other.carry.ball:
                other.carry = None  # passed from hand to hand
            if hand.carry and not carried:
                self.learn({Skill.GRAB})

    def _handle_the_cue(self, frame: InputFrame, hands_are_free: bool) -> None:
        side = None if self._is_only_pointing else self._side_that_asks_for_the_cue(frame.seconds)
        if side is not None and hands_are_free:
            self.take_or_leave_the_cue(side)
            self.hands[side].pulse, hands_are_free = Pulse.GRAB, False
        if self._fitting and hands_are_free:
            self._fit_the_adapter(self._fitting, frame.seconds)
        self.cue.update(frame, self.hands, self.head, self.settings, hands_are_free, self.replay)
        if self.cue.used:
            self.learn(self.cue.used)

    def _side_that_asks_for_the_cue(self, seconds: float) -> int | None:
        side = self._grips.update(self.hands, seconds)
        for index, hand in enumerate(self.hands):
            side = index if hand.is_at_the_rack and hand.was_just_pulled else side
        return side

    def _fit_the_adapter(self, fitting: AdapterFitting, seconds: float) -> None:
        if fit := fitting.follow(self.hands, self.head, seconds):
            self.settings = self.settings.changed(
                cue_adapter=True, adapter_turn=fit.turn, adapter_tilt=fit.tilt
            )
            if self.cue.back_hand != fit.side:
                self.take_or_leave_the_cue(fit.side)
            self.hands[fit.side].pulse = Pulse.GRAB
        if fit or fitting.seconds > PATIENCE:
            self._fitting = None
            self._tell(Remark.ADAPTER_FITTED if fit else Remark.ADAPTER_NOT_FITTED)
