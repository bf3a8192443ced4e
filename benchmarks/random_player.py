"""A player who follows one random whim after another, and often drops one half way."""

import math
import random
from collections.abc import Callable, Hashable
from dataclasses import replace
from itertools import count, islice

from benchmarks.puppet import LEFT, RIGHT, Frames, Puppet
from billiards_vr.arcade.cards.labels import PickPlayer
from billiards_vr.arcade.cards.screen import GoFishScreen
from billiards_vr.arcade.screen import Ask, Screen
from billiards_vr.arcade.seats import Sit, Sitter
from billiards_vr.arcade.tenpin.screen import BowlingScreen
from billiards_vr.ui.actions import (
    Confirm,
    Deed,
    Page,
    Rename,
    Resume,
    Select,
    SetUp,
    Start,
    StartDrill,
    Type,
)
from billiards_vr.player.cue.held import GRIP_TO_TIP
from billiards_vr.ui.client import Game
from billiards_vr.game.seats import is_computers_turn
from billiards_vr.model import lines
from billiards_vr.model.balls import Ball
from billiards_vr.model.frames import AimInput, Command
from billiards_vr.model.moves import Choose, Strike
from billiards_vr.model.panels import Face, Mount
from billiards_vr.model.pockets import Pocket
from billiards_vr.model.space import UP, Vec3
from billiards_vr.model.stick import at_contact
from billiards_vr.storage.players import Level
from billiards_vr.storage.scenes.scene import RuleSet

_Wanted = Hashable | type
"""A button's action, or any action of a kind."""

_DROPPED = 0.12  # the share of whims, once each device has had a whole round
_WAYS_IN: tuple[tuple[_Wanted, ...], ...] = (
    (Page,),
    (Page.THIS_GAME,),
    (Page.SETTINGS,),
    (Page.SETTINGS, Page.HEADSET),
    (Page.NEW_GAME, SetUp, Rename),
)
_LEVEL_WEIGHTS = (24, 12, 1, 1)  # the best take a second over each shot
_REFEREED = [rules for rules in RuleSet if rules.has_referee]
_EXITS = Ask.LEAVE, Ask.NEW_GAME


class RandomPlayer(Puppet):
    def __init__(self, game: Game, seed: int) -> None:
        super().__init__(game, random.Random(seed))

    def frames(self) -> Frames:
        """For ever. Each round has every whim, and the rounds alternate between the devices."""
        screens = self.game.screens
        whims: list[Callable[[], Frames]] = [
            *(self.flail, self._browse, self._shoot) * 2,
            *(self._handle_balls, self._end_a_rack, self._play_a_match, self._drill),
            self._play_the_computer,
            *(self._change_rules_in_mid_shot, self._look_back, self._resume, self._get_about),
            lambda: self._play_at(screens.bowling),
            lambda: self._play_at(screens.go_fish),
        ]
        for lap in count():
            for whim in self.rng.sample(whims, len(whims)):
                is_dropped = lap > 1 and self.rng.random() < _DROPPED
                yield from islice(whim(), self.rng.randrange(100) if is_dropped else None)
                if not is_dropped:
                    yield from self.relax()
                if self.rng.random() < 0.03:  # and back, with whatever was going on
                    yield from self.change_device()
                    yield from self.change_device()
            yield from self.change_device()

    def _press(self, face: Face, mount: Mount, is_wanted: Callable[[Hashable], bool]) -> Frames:
        if tiles := [tile for tile in face.tiles if tile.action and is_wanted(tile.action)]:
            left, bottom, right, top = self.rng.choice(tiles).box
            place = self.rng.uniform(left, right), self.rng.uniform(bottom, top)
            yield from self.click(mount.in_room(place))

    def _choose(self, *path: _Wanted) -> Frames:
        """From the page that is open. A button that is not there is passed over."""
        menu = self.game.menu
        for wanted in path:
            if menu.panel:

                def is_it(action: Hashable, wanted: _Wanted = wanted) -> bool:
                    return action == wanted or (
                        isinstance(wanted, type) and isinstance(action, wanted)
                    )

                yield from self._press(menu.panel.face, menu.mount, is_it)

    def _menu(self, *path: _Wanted) -> Frames:
        yield from self._close_the_menu()
        yield self.frame(Command.MENU)
        yield from self._choose(*path)

    def _close_the_menu(self) -> Frames:
        if self.game.menu.page is Page.CHOICE:
            yield from self._choose(Choose)
        if self.game.menu.page:
            yield self.frame(Command.MENU)

    def _browse(self) -> Frames:
        yield from self._menu(*self.rng.choice(_WAYS_IN))
        for _ in range(self.rng.randint(1, 14)):
            yield from self._choose(object)
            if self.game.menu.page is Page.NAME and not self.in_headset:
                yield self.frame(typed=self.any_letters())

    def _come_to_the_table(self, with_the_cue: bool) -> Frames:
        yield from self._close_the_menu()
        if self.game.screens.attended:
            yield from self._menu(Deed.LEAVE_THE_SCREEN)
        if self.game.cue.is_up != with_the_cue:
            yield from self._menu(Deed.CUE)
        if not with_the_cue and math.hypot(*self.game.head.position.plan) > 1.9:
            yield from self.go_to((self.rng.uniform(-1, 1), -1.1))

    def _settle(self) -> Frames:
        yield from self.wait(15.0, until=lambda: self.game.match.world.at_rest)

    def _start(self, rules: RuleSet, against_the_computer: bool = False) -> Frames:
        if not rules.has_referee:
            yield from self._menu(Page.NEW_GAME, Start(rules))
            return
        [level] = self.rng.choices(list(Level), _LEVEL_WEIGHTS)
        rival = Select("plays_the_computer", against_the_computer), Select("level", level)
        yield from self._menu(Page.NEW_GAME, SetUp(rules), *rival, Start)

    def _shoot(self) -> Frames:
        yield from self._come_to_the_table(with_the_cue=True)
        yield from self._settle()
        if self.rng.random() < 0.2:
            yield self.frame(Command.CANCEL)
            for _ in range(2 * (self.game.menu.page is Page.CALL)):
                yield from self.click(self.rng.choice((self._any_ball(), self._any_pocket())))
            yield from self._choose(object)
        yield from self._close_the_menu()
        yield from self._stroke() if self.in_headset else self._stroke_at_the_desk()

    def _stroke_at_the_desk(self) -> Frames:
        for _ in range(self.rng.choice((0, 1, 6))):
            yield self.frame(aim=self.any_aim())
        yield from self.wait(self.rng.random() / 2)
        if self.rng.random() < 0.5:
            yield self.frame(Command.SHOOT)
            return
        yield from self.pull(RIGHT, 1.0)
        yield self.frame(aim=AimInput(mouse=(0.0, self.rng.uniform(0, 350))))
        yield from self.pull(RIGHT, 0.0)

    def _stroke(self, strike: Strike | None = None) -> Frames:
        match, back = self.game.match, self.game.cue.back_hand
        balls, rng = match.world.places(), self.rng
        if back is None or Ball.CUE not in balls:
            return
        if not strike:
            target = balls.get(rng.choice([*sorted(match.targets), Ball.EIGHT]), (0.0, 0.0))
            side, top, _ = self.scatter(rng.choice((0.2, 0.65)))
            aim, speed = (
                math.degrees(lines.bearing(balls[Ball.CUE], target)),
                rng.choice((0.5, 2, 4, 8, 25)),
            )
            strike = Strike(aim, speed, side, top, rng.choice((2, 2, 2, 30, 80)))
        line, drawn = at_contact(strike, balls[Ball.CUE]), 0.15
        self.reach(1 - back, line.position - line.forward * 0.3)
        self.reach(back, line.position - line.forward * (GRIP_TO_TIP + drawn))
        yield from self.wait(0.6)
        yield from self.pull(1 - back, 1.0)
        while drawn > -0.1:
            frame = self.frame()
            drawn -= strike.speed * frame.seconds
            self.reach(back, line.position - line.forward * (GRIP_TO_TIP + drawn))
            yield replace(frame, left=self.hands[LEFT], right=self.hands[RIGHT])
        yield from self.pull(1 - back, 0.0)

    def _take_the_coachs_shot(self) -> Frames:
        coach = self.game.host.coach
        yield from self._come_to_the_table(with_the_cue=True)
        yield from self._menu(Deed.COACH)
        yield from self.wait(5.0, until=lambda: not coach.is_thinking)
        if advice := coach.advice:
            yield self.frame(Command.COACH)
            yield from (
                self._stroke(advice.plan.strike) if self.in_headset else [self.frame(Command.SHOOT)]
            )

    def _play_a_match(self) -> Frames:
        if not self.game.match.refereeing or self.rng.random() < 0.3:
            yield from self._start(self.rng.choice(_REFEREED))
        for _ in range(self.rng.choice((1, 2, 3, 8))):
            yield from self._take_a_turn()

    def _play_the_computer(self) -> Frames:
        """It may be left in mid-thought, or in mid-stroke."""
        match = self.game.match
        yield from self._start(self.rng.choice(_REFEREED), against_the_computer=True)
        for _ in range(4):
            yield from self._take_a_turn()
            if is_computers_turn(match):
                break
        if self.rng.random() < 0.3:
            yield from self.wait(self.rng.choice((0.0, 3.0)))
            yield from self._start(self.rng.choice(list(RuleSet)))
        else:
            yield from self._take_a_turn()

    def _take_a_turn(self) -> Frames:
        match = self.game.match
        if is_computers_turn(match):
            yield from self._close_the_menu()
            yield from self.wait(self.rng.uniform(8, 20), lambda: not is_computers_turn(match))
            return
        if match.refereeing and match.refereeing.turn.ball_in_hand and self.rng.random() < 0.4:
            yield from self._come_to_the_table(with_the_cue=False)
            yield from self._carry(Ball.CUE, self._anywhere())
        yield from self._take_the_coachs_shot() if self.rng.random() < 0.1 else self._shoot()
        yield from self._settle()

    def _change_rules_in_mid_shot(self) -> Frames:
        yield from self._shoot()
        yield from self.wait(self.rng.random() / 2)
        others = [rules for rules in RuleSet if rules is not self.game.match.scene.rules]
        yield from self._start(self.rng.choice(others), self.rng.random() < 0.5)

    def _drill(self) -> Frames:
        yield from self._menu(Page.DRILLS, StartDrill)
        for attempt in self.rng.sample((self._shoot(), self._menu(Deed.DEMONSTRATE)), 2):
            yield from attempt
            yield from self.wait(self.rng.uniform(0, 8))

    def _look_back(self) -> Frames:
        if self.game.match.refereeing or self.game.host.tutor:
            yield from self._start(RuleSet.PRACTICE)
        yield from self._shoot()
        yield from self._settle()
        yield from self._menu(Page.THIS_GAME, self.rng.choice((Deed.REPLAY, Deed.SLOW_MOTION)))
        yield from self.wait(self.rng.uniform(0, 5))
        yield from self._menu(Page.THIS_GAME, Page.BALLS, Ball, Ball)
        for _ in range(self.rng.randint(1, 4)):
            yield from self._menu(Page.THIS_GAME, Deed.UNDO)
        if not self.game.in_headset:
            yield from self._take_the_coachs_shot()

    def _resume(self) -> Frames:
        yield from self._menu(Page.RESUME)
        while len(self.game.host.saved_games) > 12 and self.game.menu.page is Page.RESUME:
            yield from self._choose(Confirm, object)
        yield from self._choose(self.rng.choice((Deed.TURN_THE_LEAF, None)), Resume)

    def _any_ball(self) -> Vec3:
        return self.rng.choice([pose.position for pose in self.game.balls.values()] or [UP])

    def _any_pocket(self) -> Vec3:
        return Vec3(*self.rng.choice(list(Pocket)).centre, 0.05)

    def _anywhere(self) -> Vec3:
        x, y, z = self.scatter(1.0)
        on_the_table, in_the_room = Vec3(1.4 * x, 0.75 * y, 0.1 * z), Vec3(6 * x, 5 * y, 2 * z)
        return self.rng.choice(
            (on_the_table, on_the_table, in_the_room, self._any_ball(), self._any_pocket())
        )

    def _grab(self, side: int, ball: Ball, by_touch: bool) -> Frames:
        if pose := self.game.balls.get(ball):
            (self.reach if by_touch else self.point)(side, pose.position + UP * 0.02)
            yield self.frame()
            yield from self.pull(side, 1.0)

    def _carry(self, ball: Ball, goal: Vec3, is_thrown: bool = False) -> Frames:
        side, by_touch = self.any_side(), self.in_headset and self.rng.random() < 0.7
        yield from self._grab(side, ball, by_touch)
        if self.in_headset and self.rng.random() < 0.3:  # with a ball in each hand, or one in both
            other = self.rng.choice((ball, self.rng.choice(list(Ball))))
            yield from self._grab(1 - side, other, by_touch=True)
        (self.reach if by_touch else self.point)(side, goal)
        if is_thrown and self.in_headset:
            self.fling(side, self.scatter(self.rng.choice((2, 8, 30))), self.scatter(80))
        yield from self.wait(0.0 if is_thrown else 0.3)
        yield from self.pull(side, 0.0)
        yield from self.relax()

    def _handle_balls(self) -> Frames:
        if self.game.match.refereeing:
            yield from self._start(self.rng.choice((RuleSet.HOUSE, RuleSet.PRACTICE)))
        yield from self._come_to_the_table(with_the_cue=False)
        for _ in range(self.rng.randint(3, 16)):
            ball = self.rng.choice(list(Ball))
            yield from self._carry(ball, self._anywhere(), is_thrown=self.rng.random() < 0.5)

    def _end_a_rack(self) -> Frames:
        """And go on playing through the countdown."""
        match = self.game.match
        if match.scene.rules is not RuleSet.HOUSE:
            yield from self._start(RuleSet.HOUSE)
        yield from self._come_to_the_table(with_the_cue=False)
        solids = [ball for ball in Ball if 1 <= ball.number <= 7]
        for ball in [*self.rng.choice(([], solids)), Ball.EIGHT, Ball.EIGHT, Ball.EIGHT]:
            yield from self._carry(ball, self._any_pocket())
        yield from self.wait(self.rng.uniform(5, 10), until=lambda: not match.standing.result)
        yield from self.rng.choice((self._shoot, self._handle_balls))()
        yield from self.wait(5.0, until=lambda: not match.standing.result)

    def _get_about(self) -> Frames:
        yield from self._come_to_the_table(with_the_cue=False)
        if not self.in_headset:
            yield from self.go_to(self.scatter(5.0).plan)
            return
        self.point(side := self.any_side(), Vec3(*self.scatter(3.0).plan, -0.76))
        for stick in ((0.0, 0.0), (1.0, 0.0), (1.0, 0.0), (0.0, 0.0), (0.0, 1.0), (0.0, 0.0)):
            self.work(side, stick=stick)
            yield self.frame()
        for _ in range(8):
            for side in (LEFT, RIGHT):
                self.work(side, grip=1.0)
                self.reach(side, self.game.head.position + self.scatter(0.3))
            yield self.frame()
        yield from self.relax()
        yield from self._menu(Page.MOVE, object, object)

    def _play_at(self, screen: BowlingScreen | GoFishScreen) -> Frames:
        screens, rng = self.game.screens, self.rng
        mount, glass = screens.mounts[screen], screens.place_of(screen)
        yield from self._come_to_the_table(with_the_cue=False)
        yield from self.go_to((glass - mount.pose.forward * 1.5).plan)
        yield from self.click(glass)
        for _ in range(rng.randint(5, 12)):
            if screens.attended is not screen:
                return
            yield from self._close_the_menu()
            if screen.draft:
                yield from self._take_seats(screen, mount)
            elif screen.is_finished or rng.random() < 0.02:
                yield from self._press(screen.face, mount, bool)
            else:
                yield from self._press(screen.face, mount, lambda action: action not in _EXITS)
                yield from self._press(screen.face, mount, lambda a: isinstance(a, PickPlayer))
                if screen is screens.bowling:
                    yield from self._bowl(mount)
            yield from self.wait(rng.uniform(2, 12), lambda: screen.draft or screen.awaits_a_person)

    def _take_seats(self, screen: Screen, mount: Mount) -> Frames:
        for _ in range(self.rng.randrange(4)):
            yield from self._press(screen.face, mount, lambda action: not isinstance(action, Ask))
            if self.game.menu.page is Page.NAME:
                yield self.frame(typed=self.any_letters() * (not self.in_headset))
                yield from self._choose(object, object, Type("\r"))
        if self.rng.random() < 0.9:
            yield from self._press(screen.face, mount, lambda a: a == Sit(0, Sitter.PERSON))
        yield from self._press(screen.face, mount, (Ask.START, Ask.GO_BACK).__contains__)

    def _bowl(self, mount: Mount) -> Frames:
        if not self.in_headset:
            yield self.frame(Command.SHOOT, aim=self.any_aim())
            return
        yield from self.relax()
        yield from self.pull(side := self.any_side(), 1.0)
        swing = mount.pose.forward * self.rng.uniform(-1, 12) + self.scatter(0.5)
        self.fling(side, swing, self.scatter(20))
        yield from self.pull(side, 0.0)
