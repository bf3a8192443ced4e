"""The player's cue, whichever device works it."""

import math
from collections.abc import Sequence
from dataclasses import replace

from billiards_vr.bar.link import Link
from billiards_vr.bar.state import BarState
from billiards_vr.match.state import MatchState
from billiards_vr.model.frames import Command, InputFrame, Pulse
from billiards_vr.model.moves import Call, Nomination, PickMove, StrikeMove
from billiards_vr.model.refusals import Cause, Refusal
from billiards_vr.model.space import Point, Pose
from billiards_vr.opponent.plans import Plan
from billiards_vr.physics.cue import is_miscue
from billiards_vr.player.cue.calls import CallChooser, Offer
from billiards_vr.player.cue.camera import AimCamera
from billiards_vr.player.cue.cautions import Caution, TouchingBall, frozen_ball_in_play
from billiards_vr.player.cue.desk import HARDEST, DeskAim
from billiards_vr.player.cue.desk_cue import DeskCue, drawn_back
from billiards_vr.player.cue.feedback import CueFeedback
from billiards_vr.player.cue.guide import AimGuide
from billiards_vr.player.cue.held import HeldCue
from billiards_vr.player.cue.placing import PlacingPreview, Preview
from billiards_vr.player.cue.speeds import StrokeSpeeds
from billiards_vr.player.cue.surroundings import Surroundings
from billiards_vr.player.hand import Hand
from billiards_vr.player.messages import Remark, ShotCalled, Tell
from billiards_vr.player.replay import Replay
from billiards_vr.rules.still_table import StillTable
from billiards_vr.storage.settings.values import Guide, Settings, Skill

_ANY_STROKE = StrikeMove(0.0, 1.0)


class Cue:
    """Takes the stroke from the mouse or the hands, submits it, and keeps the guide up to date.

    A `position` here is the still table, and is None while no shot could be played on it.
    """

    def __init__(self, link: Link, tell: Tell) -> None:
        self.back_hand: int | None = None
        """The side that holds it. None while it stands in the rack."""
        self.is_up = False
        self.mouse: DeskCue | None = None
        """None unless it is up, at the desk."""
        self.pose: Pose | None = None
        """None while it is in the rack, or out of the way."""
        self.address: StrikeMove | None = None
        """The stroke that it is lined up for."""
        self.call: Call | None = None
        self.offer: Offer | None = None
        self.caution: Caution | None = None
        self.used: set[Skill] = set()
        """The controls that were used in the last frame."""
        self.desk, self.held, self.speeds = DeskAim(), HeldCue(), StrokeSpeeds()
        self.calling, self.guide = CallChooser(link, tell), AimGuide()
        self._link = link
        self._tell = tell
        self._is_replaying = False
        self._taken_back: StrikeMove | None = None
        self._feedback = CueFeedback(self.held, tell)
        self._placing = PlacingPreview(self.desk)
        self._last_aim = 0.0
        self._last_refusal: tuple[BarState, Refusal | None] | None = None  # of any stroke
        self._idle_in: MatchState | None = None
        self._ruling_number = link.state.match.ruling_number

    @property
    def camera(self) -> AimCamera | None:
        return self.mouse.camera if self.mouse else None

    @property
    def sliding(self) -> Point | None:
        """Where the mouse has the cue ball, until it is put down."""
        return self.mouse.sliding if self.mouse else None

    @property
    def would_miscue(self) -> bool:
        if not self.address:
            return False
        match = self._link.state.match
        return is_miscue(self.address, match.table.balls[match.cue_ball].mass, match.table.cue)

    def take(self, side: int, desk_head: Pose | None) -> None:
        """Take it up in a hand. `desk_head` is where the camera starts, or None in a headset."""
        self.back_hand, self.is_up = side, True
        self.mouse = DeskCue(self._link, self._tell, desk_head, self.desk) if desk_head else None

    def put_down(self) -> None:
        self.interrupt()
        self.back_hand, self.is_up, self.mouse = None, False, None

    def interrupt(self) -> None:
        """Abandon any stroke that is under way."""
        self.held.interrupt()
        if self.mouse:
            self.mouse.interrupt()

    def begin_again(self) -> None:
        """Reset it for a new game, which may be on another table."""
        self.desk.begin_again()
        self.guide.rest()
        self._taken_back = None
        if self.mouse:
            self.mouse.interrupt()
            self.mouse.camera.table = self._link.state.match.table

    def offer_again(self, stroke: StrikeMove) -> None:
        """Line up a stroke that was undone, once the table is still."""
        self._taken_back = stroke

    def answer_the_offer(self) -> None:
        """Accept the call or nomination that the aim offers. With none, take a call back."""
        if isinstance(self.call, Nomination) and self.calling.allowed.nominations:
            self.calling.nominate(self.call.ball)
        elif offer := self.offer:
            self.calling.accept(offer)
            self._tell(ShotCalled(offer.pot))
        elif self.calling.pocket:
            self.calling.choose(None)
            self._tell(Remark.CALL_FOLLOWS_THE_AIM)

    def adopt_plan(self, plan: Plan) -> None:
        """Adopt the call of the coach's plan; and at the desk, its whole stroke."""
        match = self._link.state.match
        self._catch_up(match, position := match.position)
        if self.camera:
            self.desk.adopt(plan.strike)
        self.calling.adopt(plan.strike, position)

    def update(
        self,
        frame: InputFrame,
        hands: Sequence[Hand],
        head: Pose,
        settings: Settings,
        is_playing: bool,
        replay: Replay | None,
    ) -> None:
        """Work it for one frame. It does next to nothing while it stands in the rack."""
        state = self._link.state
        match, drill = state.match, state.drill
        is_needed = self.is_up or drill or self._taken_back or hands[0].carry or hands[1].carry
        if match is self._idle_in and not (is_needed or self.speeds.shown):
            if match.rules.has_referee:
                self._update_the_call(state, None if replay else _still_table(match))
            return
        self._idle_in = None if is_needed else match
        self.used, self.pose, self.address = set(), None, None
        self._is_replaying = replay is not None
        position = None if replay else _still_table(match)
        self._catch_up(match, position)
        if not is_playing:
            self.interrupt()
        if drill and drill.seconds_to_stroke is not None and position:
            self._demonstrate(drill.stroke, drill.seconds_to_stroke, position)
        elif self.mouse:
            self._at_the_desk(
                self.mouse, frame if is_playing else None, hands[1], position, settings
            )
        elif self.back_hand is not None and is_playing:
            back, front = hands[self.back_hand], hands[1 - self.back_hand]
            around = Surroundings(match.table, head, state.balls, match.cue_ball, position)
            self._in_the_hands(back, front, around, state, settings, frame.seconds)
        self.speeds.age(frame.seconds)
        if mouse := self.mouse:
            following = mouse.follow_through(frame.seconds)
            self.pose = self.pose or following
            aim = self._last_aim if replay else self.desk.aim  # from where its shot was seen
            lined_up = position if mouse.sliding or self.address else None
            mouse.move_the_camera(lined_up, replay, aim, frame.seconds)
        mode = Guide.FULL_PATHS if drill and drill.is_busy else settings.guide
        state = self._link.state  # a stroke may have changed it
        placing = self._placing.update(state.match, hands, self.sliding, self.is_up)
        self._update_the_guide(state.match, position, placing, mode)
        self._update_the_call(state, position)

    def _catch_up(self, match: MatchState, position: StillTable | None) -> None:
        """Allow for a table that has changed, a stroke that was undone, and a new turn."""
        if position and (self.camera or self._taken_back) and not self._link.is_waiting:
            self.desk.see(position)
            if self._taken_back:
                self.desk.adopt(self._taken_back)
                self._taken_back = None
        if match.ruling_number != self._ruling_number:
            self._ruling_number = match.ruling_number
            self.calling.choose(None)

    def _why_no_stroke(
        self, state: BarState, position: StillTable | None
    ) -> Refusal | Remark | None:
        """Why no stroke can be played now."""
        if not self._last_refusal or self._last_refusal[0] is not state:
            self._last_refusal = state, self._link.would_refuse(_ANY_STROKE)
        refusal = self._last_refusal[1]
        if refusal and refusal.cause in (Cause.NOT_YOUR_TURN, Cause.DRILL_BUSY):
            return refusal
        if refusal and refusal.cause is Cause.IN_HAND:
            return Remark.PUT_THE_CUE_BALL_DOWN
        return refusal if position else Remark.WAIT_FOR_THE_BALLS

    def _at_the_desk(
        self,
        mouse: DeskCue,
        frame: InputFrame | None,
        hand: Hand,
        position: StillTable | None,
        settings: Settings,
    ) -> None:
        if (hindrance := self._why_no_stroke(self._link.state, position)) or not position:
            self.interrupt()
            if frame:
                mouse.watch(frame.aim, settings)
                is_tried = hand.was_just_pulled or Command.SHOOT in frame.commands
                if hindrance and is_tried and not self._is_replaying:
                    self._tell(hindrance)
            return
        is_stroking = mouse.stroke is not None
        if frame and (strike := mouse.work(frame, hand, position, settings)):
            if is_stroking:
                self.speeds.note(strike.speed, False, self._link.state.coach.advice)
            self._shoot(strike, position)
        elif not mouse.sliding:
            self.address, self.pose = self.desk.strike, mouse.pose(position)

    def _in_the_hands(
        self,
        back: Hand,
        front: Hand,
        around: Surroundings,
        state: BarState,
        settings: Settings,
        seconds: float,
    ) -> None:
        held, advice = self.held, state.coach.advice
        if back.carry or front.carry:
            held.rest(back, around)
            self.pose = held.pose
            return
        if hindrance := self._why_no_stroke(state, around.position):
            around = around._replace(position=None)
        strike = held.update(back, front, around, settings, seconds)
        if held.practice_speed:
            self.speeds.note(held.practice_speed, True, advice)
        self.pose = held.pose
        if held.address:
            self.address = self.speeds.for_the_guide(held.address, advice)
        self._feedback.give(back, front, strike, hindrance, around.position)
        self.used = self._feedback.skills_used(strike)
        if self._feedback.asks_to_call(back, seconds) and held.pose and not hindrance:
            self._call_by_pointing(held.pose, back)
        if strike and around.position:
            self.speeds.note(strike.speed, False, advice)
            self._shoot(strike, around.position)

    def _call_by_pointing(self, line: Pose, hand: Hand) -> None:
        if self.offer:
            self.answer_the_offer()
            hand.pulse = Pulse.GRAB
        elif self.address and isinstance(self.call, Nomination):
            self.calling.call_out(self.call.ball, hand)
            self.used.add(Skill.NOMINATE)
        elif self.address and not self._link.would_refuse(
            PickMove(self._link.state.match.cue_ball)
        ):
            self._tell(
                Remark.PUT_DOWN_TO_PICK_UP if self.held.is_one_handed else Remark.TOUCH_TO_PICK_UP
            )
        elif self.address and self.calling.wants_pots:
            self._tell(Remark.LIFT_TO_CALL)
        elif thing := self.calling.pointed_at(line):
            self.calling.call_out(thing, hand)
            self.used.add(Skill.CALL if self.calling.wants_pots else Skill.NOMINATE)

    def _demonstrate(self, stroke: StrikeMove, seconds: float, position: StillTable) -> None:
        self.interrupt()
        self.address, self.desk.aim, self._last_aim = stroke, stroke.aim, stroke.aim
        drawn = math.sin(math.pi * min(1.0, seconds) ** 0.5) * (0.2 + stroke.speed / HARDEST)
        self.pose = drawn_back(stroke, position, drawn)

    def _shoot(self, strike: StrikeMove, position: StillTable) -> None:
        self.address, self._last_aim = None, strike.aim
        call = self.calling.call(strike.aim, position)
        if refusal := self._link.submit(replace(strike, call=call)):
            self._tell(refusal)
        elif is_miscue(strike, position.table.balls[position.cue_ball].mass, position.table.cue):
            self._tell(Remark.MISCUE)
        else:
            self._tell(ShotCalled(call) if call else Remark.NOTHING)

    def _update_the_guide(
        self, match: MatchState, position: StillTable | None, placing: Preview | None, mode: Guide
    ) -> None:
        address = self.address
        if position and address and match.cue_ball in match.places:
            self.guide.nominate(self.calling.ball if position.calls.nominations else None)
            self.guide.update(match, match.places, address, mode)
            frozen = frozen_ball_in_play(position, address.aim)
            is_pushed = isinstance(frozen, TouchingBall) and frozen.is_played_into
            self.caution = frozen if is_pushed else self.guide.foul or frozen
            self.offer = self.calling.offer(address.aim, position)
        elif placing and placing.strike:
            self.guide.update(match, placing.balls, placing.strike, mode)
            self.caution = self.offer = None
        else:
            self.guide.rest()
            self.caution = self.offer = None

    def _update_the_call(self, state: BarState, position: StillTable | None) -> None:
        match, address = state.match, self.address
        if not match.rules.has_referee or match.turn.is_won:
            self.call = None
        elif state.is_waiting(self._link.member):
            self.call = state.computer.call
        elif position and match.is_at_rest:  # else it stands until the shot ends
            self.call = self.calling.call(address.aim if address else None, position)


def _still_table(match: MatchState) -> StillTable | None:
    return match.position if match.is_at_rest and match.cue_ball in match.places else None
