"""The player's cue, whichever device works it."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from billiards_vr.game.cue.calls import Calling, in_words
from billiards_vr.game.cue.camera import AimCamera
from billiards_vr.game.cue.desk import HARDEST, DeskAim
from billiards_vr.game.cue.guide import AimGuide
from billiards_vr.game.cue.held import HeldCue, Mishap
from billiards_vr.game.hand import Hand, lifting_objection
from billiards_vr.game.host import Host
from billiards_vr.game.notices import A_WHILE, News
from billiards_vr.game.seats import is_computers_turn
from billiards_vr.model.balls import Ball
from billiards_vr.model.dimensions import HEAD_STRING
from billiards_vr.model.frames import AimInput, Command, InputFrame, Pulse
from billiards_vr.model.moves import Call, Pick, Place, Strike
from billiards_vr.model.placing import onto_the_cloth
from billiards_vr.model.pockets import Pocket
from billiards_vr.model.space import Point, Pose, Rotation, Vec3
from billiards_vr.model.stick import at_contact, slid
from billiards_vr.opponent.plans import Plan
from billiards_vr.physics.cue import is_miscue
from billiards_vr.storage.layout import Layout
from billiards_vr.storage.settings.values import Guide, Settings, Skill

_RESTING_GAP, _LONGEST_DRAW = 0.015, 0.25
_FOLLOW_THROUGH, _FOLLOW_SECONDS = 0.06, 0.3
_SLIDE_PER_PIXEL, _FINE_SLIDE_PER_PIXEL = 0.0015, 0.0002
_HARD_HIT = 3.0  # m/s
_MISHAPS = {
    Mishap.PRACTICE: "A practice stroke. To hit, hold your front hand's trigger.",
    Mishap.UNLOCKED: "The cue is no longer locked. Let go of your front trigger, and pull it anew.",
    Mishap.LOST: (
        "The headset lost your back hand. Bring it into view, let go of your front trigger,"
        " and pull it anew."
    ),
    Mishap.UNSEEN: "The headset cannot see your back hand. Bring it into view, and stroke again.",
    Mishap.LEAPT: "The headset lost your back hand for a moment. Draw back, and stroke again.",
}


class Cue:
    def __init__(self, host: Host, news: News, layout: Layout) -> None:
        self.back_hand: int | None = None
        """The side that holds it. None while it stands in the rack."""
        self.camera: AimCamera | None = None
        """While it is up, at the desk."""
        self.pose: Pose | None = None
        """None while it is in the rack, or out of the way."""
        self.address: Strike | None = None
        """The stroke that it is lined up for."""
        self.call: Call | None = None
        self.sliding: Point | None = None
        """Where the mouse has the cue ball, until it is put down."""
        self.used: set[Skill] = set()
        """The controls that were used in the last frame."""
        self.desk, self.held = DeskAim(), HeldCue()
        self.calling, self.guide = Calling(host.match), AimGuide(layout)
        self._host = host
        self._match = host.match
        self._news = news
        self._following: tuple[Pose, float] | None = None  # the hit, and the seconds since
        self._last_aim = 0.0  # a replay is seen from where its shot was
        self._called_for: object = None
        self._games_seen = host.games_started

    @property
    def is_up(self) -> bool:
        return self.back_hand is not None

    def take(self, side: int, desk_head: Pose | None) -> None:
        self.back_hand, self.camera = side, desk_head and AimCamera(desk_head)

    def put_down(self) -> None:
        self.back_hand = self.camera = None
        self.interrupt()

    def call_out(self, thing: Ball | Pocket, hand: Hand) -> None:
        named = thing.phrase if isinstance(thing, Ball) else f"the {thing} pocket"
        if isinstance(thing, Ball) and thing not in self._match.targets:
            self._news.refuse(f"{named} is not yours to call")
            return
        self.calling.choose(thing)
        hand.pulse, is_called = Pulse.GRAB, thing in (self.calling.ball, self.calling.pocket)
        self._news.tell(f"You call {named}." if is_called else "The call follows your aim again.")

    def take_up(self, plan: Plan) -> None:
        """Make a plan's call; and at the desk, its whole stroke."""
        balls = self._match.world.places()
        self._keep_up(balls)
        if self.camera:
            self.desk.adopt(plan.strike)
        self.calling.adopt(plan.strike, balls)

    def interrupt(self) -> None:
        self.held.interrupt()
        self.desk.pull = self.sliding = None

    def update(
        self, frame: InputFrame, hands: Sequence[Hand], settings: Settings, is_playing: bool
    ) -> None:
        self.used, self.pose, self.address = set(), None, None
        balls, tutor = self._still_balls(), self._host.tutor
        self._keep_up(balls)
        if not is_playing:
            self.interrupt()
        if tutor and tutor.seconds_to_stroke is not None and balls:
            self._demonstrate(tutor.stroke, tutor.seconds_to_stroke, balls)
        elif self.camera:
            self._at_the_desk(frame if is_playing else None, hands[1], balls, settings)
        elif self.back_hand is not None and is_playing:
            self._in_the_hands(
                hands[self.back_hand], hands[1 - self.back_hand], balls, frame.seconds
            )
        self._follow_through(frame.seconds)
        if self.camera:
            cue_ball = self.sliding or (balls[Ball.CUE] if balls and self.address else None)
            subject = balls if cue_ball else None
            aim = self._last_aim if self._host.replay else self.desk.aim
            self.camera.follow(aim, cue_ball, subject, frame.seconds)
        self._look_ahead(balls, Guide.FULL_PATHS if tutor and tutor.is_busy else settings.guide)

    def _still_balls(self) -> dict[Ball, Point] | None:
        world = self._match.world
        is_still = world.at_rest and Ball.CUE in world.bodies and not self._host.replay
        return world.places() if is_still else None

    def _keep_up(self, balls: Mapping[Ball, Point] | None) -> None:
        """With a table that has changed, a stroke that was undone, and a new turn or game."""
        if self._games_seen != self._host.games_started:
            self._games_seen = self._host.games_started
            self.desk.begin_again()
        if balls and (self.camera or self._host.taken_back) and not is_computers_turn(self._match):
            self.desk.see(balls, self._match.targets)
        if balls and self._host.taken_back:
            self.desk.adopt(self._host.taken_back)
            self._host.taken_back = None
        ruling = self._match.refereeing and self._match.refereeing.ruling
        if ruling is not self._called_for:
            self._called_for = ruling
            self.calling.choose(None)

    def _hindrance(self, balls: Mapping[Ball, Point] | None) -> str | None:
        if is_computers_turn(self._match):
            return "wait for your turn"
        if self._host.is_showing:
            return "wait until the balls are set up again"
        if balls is None:
            is_held = Ball.CUE in self._match.held
            return "put the cue ball down first" if is_held else "wait for the balls to stop"
        return self._match.objection(Strike(0.0, 1.0))

    def _at_the_desk(
        self,
        frame: InputFrame | None,
        hand: Hand,
        balls: Mapping[Ball, Point] | None,
        settings: Settings,
    ) -> None:
        desk = self.desk
        if (cause := self._hindrance(balls)) or not balls:
            self.interrupt()
            if cause and frame and (hand.was_just_pulled or Command.SHOOT in frame.commands):
                self._news.refuse(cause)
            return
        if frame and (frame.aim.is_sliding or self.sliding):
            self._slide(frame.aim, balls[Ball.CUE])
            if self.sliding:
                return
        elif frame and self._is_shot(frame, hand, settings):
            self._following = at_contact(desk.strike, balls[Ball.CUE]), 0.0
            self._shoot(desk.strike, balls)
            desk.pull = None
            desk.centre()
            return
        self.address = desk.strike
        drawn = desk.speed / HARDEST * _LONGEST_DRAW if desk.is_drawn else 0.0
        self.pose = slid(at_contact(self.address, balls[Ball.CUE]), -_RESTING_GAP - drawn)

    def _is_shot(self, frame: InputFrame, hand: Hand, settings: Settings) -> bool:
        desk = self.desk
        assert self.camera is not None
        if desk.pull is None and not frame.aim.is_fine:
            self.camera.tilt(frame.aim.mouse[1])
        desk.steer(frame.aim, frame.seconds, settings.mouse_sensitivity)
        if hand.was_just_pulled:
            desk.pull = 0.0
        elif desk.pull is not None and not hand.is_pulled:
            if desk.is_drawn:
                return True
            desk.pull = None
            self._news.tell("Pull the mouse back before you let go, or press Space.")
        return Command.SHOOT in frame.commands

    def _slide(self, given: AimInput, cue_ball: Point) -> None:
        assert self.camera is not None
        if not given.is_sliding and self.sliding:
            place, self.sliding = self.sliding, None
            if place != cue_ball:
                self._host.play(Place(place))
        elif cause := lifting_objection(self._match, Ball.CUE):
            self._news.refuse(cause)
        else:
            ahead = math.radians(90.0 if self.camera.is_overhead else self.desk.aim)
            rate = _FINE_SLIDE_PER_PIXEL if given.is_fine else _SLIDE_PER_PIXEL
            way = Rotation.facing(ahead).apply(Vec3(-given.mouse[1], -given.mouse[0]) * rate)
            place = self.sliding or cue_ball
            x, y = onto_the_cloth((Vec3(*place) + way).plan) if way.length else place
            self.sliding = min(x, HEAD_STRING) if self._match.is_hand_confined else x, y

    def _in_the_hands(
        self, back: Hand, front: Hand, balls: Mapping[Ball, Point] | None, seconds: float
    ) -> None:
        held = self.held
        if back.carry:
            held.interrupt()
            return
        cause = self._hindrance(balls)
        strike = held.update(back, front, balls[Ball.CUE] if balls and not cause else None, seconds)
        self.pose, self.address = held.pose, held.address
        if strike and balls:
            self._shoot(strike, balls)
            self.used.add(Skill.STROKE)
            back.pulse = front.pulse = (
                Pulse.HARD_HIT if strike.speed > _HARD_HIT else Pulse.SOFT_HIT
            )
        elif front.was_just_pulled and not held.mishap:
            front.pulse = Pulse.HOVER
            if cause:
                self._news.refuse(cause)
            elif self._news.line in _MISHAPS.values():  # the player has done as it said
                self._news.tell("")
        elif held.mishap is Mishap.PRACTICE:
            self._news.tell(_MISHAPS[held.mishap])
        elif held.mishap:
            self._news.tell(_MISHAPS[held.mishap], A_WHILE)
        elif back.was_just_pulled and held.pose and not (held.is_locked or back.hover):
            self._call_by_pointing(held.pose, back)

    def _call_by_pointing(self, line: Pose, hand: Hand) -> None:
        if self.address and not self._match.objection(Pick(Ball.CUE)):
            self._news.tell("To pick the cue ball up, touch it with your back hand.")
        elif self.address and self.calling.wants_pots:
            self._news.tell("To call, lift the cue off the cue ball and point it at a pocket.")
        elif thing := self.calling.pointed_at(line):
            self.call_out(thing, hand)
            self.used.add(Skill.CALL)

    def _demonstrate(self, stroke: Strike, seconds: float, balls: Mapping[Ball, Point]) -> None:
        self.interrupt()
        self.address, self.desk.aim, self._last_aim = stroke, stroke.aim, stroke.aim
        drawn = math.sin(math.pi * min(1.0, seconds) ** 0.5) * (0.2 + stroke.speed / HARDEST)
        self.pose = slid(at_contact(stroke, balls[Ball.CUE]), -_RESTING_GAP - drawn * _LONGEST_DRAW)

    def _shoot(self, strike: Strike, balls: Mapping[Ball, Point]) -> None:
        self.address, self._last_aim = None, strike.aim
        call = self.calling.call(strike.aim, balls)
        if not self._host.play(replace(strike, call=call)):
            return
        if is_miscue(strike):
            self._news.tell("A miscue: the tip was too far from the centre.")
        elif call:
            self._news.tell(f"The call is {in_words(call)}.")

    def _follow_through(self, seconds: float) -> None:
        if self._following:
            hit, since = self._following
            self.pose = slid(hit, _FOLLOW_THROUGH * min(1.0, 5 * since / _FOLLOW_SECONDS))
            is_over = since > _FOLLOW_SECONDS or self.address or not self.camera
            self._following = None if is_over else (hit, since + seconds)

    def _look_ahead(self, balls: Mapping[Ball, Point] | None, mode: Guide) -> None:
        address = self.address
        if balls and address:
            self.guide.update(balls, address, mode, self._match.scene.physics)
        else:
            self.guide.rest()
        if not self._match.refereeing or self._match.standing.result:
            self.call = None
        elif is_computers_turn(self._match):
            self.call = self._host.rival.call
        elif balls and self._match.world.at_rest:  # else it stands until the shot ends
            self.call = self.calling.call(address.aim if address else None, balls)
