"""Runs the real command on a runtime, while a script moves the body and watches the game.

A script is a generator, which yields to let one frame pass.
"""

import math
import time
from unittest.mock import patch

from billiards_vr import cli
from billiards_vr.app.application import Application
from billiards_vr.model.balls import Ball
from billiards_vr.model.equipment import NINE_FOOT
from billiards_vr.model.pockets import Pocket
from billiards_vr.model.space import Pose, Rotation, Vec3
from billiards_vr.model.stick import GRIP_TO_TIP, at_contact
from tests.support.arcade import middle_of, place_of
from tests.support.game import ClientGame
from tests.support.nine_foot import CUE, HOLES
from tests.support.player import Onlooker, button

DOWN = Rotation.facing(0.0, pitch=-math.pi / 2)


def play(runtime, script, *arguments, may_lower_the_picture=False):
    """Returns the exit status. The game is asked to quit when the script ends."""
    visitor, update = Visitor(runtime), Application.update
    steps = script(visitor)

    def watched(app, frame):
        game = visitor.game
        if not (game and game.bar is app.bar and game.client is app.client):
            game = ClientGame(app.bar, app.client)
        # Software is always late.
        if game.player.settings.keep_frame_rate and not may_lower_the_picture:
            game.player.settings = game.player.settings.changed(keep_frame_rate=False)
        if visitor.frame_seconds:
            frame = frame._replace(seconds=visitor.frame_seconds)
        update(app, frame)
        visitor.game, visitor.frame = game, frame
        visitor.events += game.bar.state.events
        game.menu.asks_to_quit |= next(steps, "ended") == "ended"

    with patch.object(Application, "update", watched):
        status = cli.main(list(map(str, arguments)))
    assert visitor.is_leaving or next(steps, "ended") == "ended", "the game ended before the script"
    return status


class Visitor(Onlooker):
    def __init__(self, runtime):
        self.runtime, self.body = runtime, runtime.body
        self.game = self.frame = None
        self.frame_seconds = None  # what the game is told that a frame lasts, if not the truth
        self.events = []
        self.is_leaving = False  # whether the game may end before the script does

    def in_stage(self, place):
        return self.game.player.walker.spot.inverse.place(Pose(Vec3(*place))).position

    def until(self, condition, at_most=30):
        deadline = time.monotonic() + at_most
        while not condition():
            assert time.monotonic() < deadline, f"still waiting, at {self.frame}"
            yield

    def frames(self, count):
        for _ in range(count):
            yield

    def act(self):
        """Nothing is acknowledged, so wait until the game is told what the body now does."""
        self.runtime.send()
        yield from self.until(self._is_felt)

    def _is_felt(self):
        def matches(seen, real):
            if not (seen and real.is_tracked):
                return not seen and not real.is_tracked
            wanted = (*real.pose.position, *real.pose.forward, real.trigger)
            felt = (*seen.pose.position, *seen.pose.forward, seen.trigger)
            if seen.names.stick:
                wanted += (real.stick[1], -real.stick[0], real.grip)
                felt += (*seen.stick, seen.grip)
            return math.dist(wanted, felt) < 0.02

        frame, body = self.frame, self.body
        head = (*frame.head.position, *frame.head.forward)
        return (
            math.dist(head, (*body.head.position, *body.head.forward)) < 1e-3
            and matches(frame.left, body.left)
            and matches(frame.right, body.right)
        )

    def look_at(self, place):
        self.body.head = Pose.looking_at(self.in_stage(place), self.body.head.position)
        yield from self.act()

    def eyes(self):
        """The composited picture, once the present frame has reached it."""
        yield from self.frames(4)
        return self.runtime.eyes()

    def point_at(self, place):
        right = self.body.right
        right.pose = Pose.looking_at(self.in_stage(place), right.pose.position)
        yield from self.act()

    def pull(self, trigger, hand=None):
        (hand or self.body.right).trigger = trigger
        yield from self.act()

    def reach(self, place, hand=None):
        (hand or self.body.right).pose = Pose(self.in_stage(place), DOWN)
        yield from self.act()

    def teleport_to_the_table(self):
        right = self.body.right
        right.pose = Pose(Vec3(0.3, -0.1, 1.1), Rotation.facing(0.0, math.radians(-22)))
        right.stick = (0.0, 1.0)
        yield from self.act()
        yield from self.until(lambda: self.game.player.travel.arc)
        right.stick = (0.0, 0.0)
        yield from self.act()

    def grab(self, name, hand=None):
        yield from self.reach(self.ball(name) + Vec3(z=0.05), hand)
        yield from self.pull(1.0, hand)
        assert Ball(str(name)) in self.game.match.state.held

    def sink(self, name, pocket="side-right", hand=None):
        yield from self.grab(name, hand)
        yield from self.reach((*HOLES[Pocket(pocket)], 0.2), hand)
        yield from self.pull(0.0, hand)
        yield from self.until(lambda: Ball(str(name)) not in self.game.match.state.in_play)

    def address(self, strike, gap):
        """Go to the cue ball, call the cue, and lay it on a stroke's line, `gap` short."""
        left, right = self.body.left, self.body.right
        jumps, right.a = self.game.player.walker.jumps, True
        self.runtime.send()
        yield from self.until(lambda: self.game.player.walker.jumps > jumps)
        right.a = False
        for right.grip in (1.0, 0.0):
            yield from self.act()
        line = at_contact(strike, NINE_FOOT.resting(CUE, self.ball("cue").plan))
        yield from self.reach(line.position - line.forward * 0.25, left)
        yield from self.reach(line.position - line.forward * (GRIP_TO_TIP + gap), right)
        tip = line.position - line.forward * gap
        yield from self.until(lambda: math.dist(self.game.player.cue.pose.position, tip) < 1e-4)

    def open_the_menu(self):
        self.body.right.b = True
        self.runtime.send()
        yield from self.until(lambda: self.game.menu.panel)
        self.body.right.b = False

    def press(self, words, row=None):
        yield from self.point_at(button(self.game, words, row))
        yield from self.pull(1.0)
        if not self.game.menu.asks_to_quit:
            yield from self.pull(0.0)

    def click(self, place):
        yield from self.point_at(place)
        yield from self.pull(1.0)
        yield from self.pull(0.0)

    def step_up_to(self, screen):
        glass = middle_of(screen)
        self.game.player.walker.jump((1.9, glass.y), 0.0)
        yield from self.click(glass)

    def tap(self, *buttons):
        screens = self.game.player.screens
        for wanted in buttons:
            yield from self.click(place_of(screens.attended, wanted))
