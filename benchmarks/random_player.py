"""A player who does one random activity after another, and often abandons one half way."""

import math
import random
from collections.abc import Callable
from itertools import chain, count, cycle, islice
from typing import NamedTuple

from benchmarks.random_input import LEFT, RIGHT, Frames
from benchmarks.random_screens import RandomScreenPlayer
from billiards_vr.bar.requests import AddOrRemove, Resume, StartDrill
from billiards_vr.bar.screen_session import ScreenSession
from billiards_vr.bar.state import BarState
from billiards_vr.match.state import MatchState
from billiards_vr.model import lines
from billiards_vr.model.balls import Ball, Group
from billiards_vr.model.equipment import TABLES
from billiards_vr.model.frames import AimInput, Command
from billiards_vr.model.moves import ChooseMove, StrikeMove
from billiards_vr.model.online import OnlineCommand
from billiards_vr.model.players import Level
from billiards_vr.model.space import UP, Vec3
from billiards_vr.model.stick import GRIP_TO_TIP, at_contact
from billiards_vr.rules.games import GAMES
from billiards_vr.rules.protocol import Rules
from billiards_vr.storage.settings.values import POOL_TABLES
from billiards_vr.ui.actions import (
    Button,
    Challenge,
    Confirm,
    OnlineButton,
    Page,
    Select,
    SetUp,
    StartGame,
)
from billiards_vr.ui.client import Client

_ABANDONED = 0.12  # the share of activities, once each device has had a whole round
_LEVEL_WEIGHTS = (24, 12, 1, 1)  # the best take a second over each shot
_TABLE_CHANGES = 0.25  # the share of new games; each one builds the view again
_REFEREED = [rules for rules in GAMES.values() if rules.has_referee]
_HOUSE, _PRACTICE = GAMES["house"], GAMES["practice"]
_EIGHT = Ball(8)


class RoomToVisit(NamedTuple):
    invitation: str
    screens: ScreenSession


class RandomPlayer(RandomScreenPlayer):
    def __init__(
        self, client: Client, screens: ScreenSession, seed: int, room: RoomToVisit | None = None
    ) -> None:
        super().__init__(client, random.Random(seed))
        self._screens, self._room = screens, room
        # Those of one table come together at first, since each change builds the view again.
        games = self.rng.sample(_REFEREED, len(_REFEREED))
        self._refereed_games = chain(sorted(games, key=lambda r: r.table.name), cycle(games))
        self._tables = cycle(self.rng.sample(list(TABLES), len(TABLES)))
        self._unplayed_tables = list(TABLES)  # they come first

    def frames(self) -> Frames:
        """For ever. Each round has every activity, and the rounds alternate between the devices."""
        screens = self._screens
        activities: list[Callable[[], Frames]] = [
            *(self.mash_the_controls, self._browse_the_menu, self._shoot) * 2,
            *(self._handle_balls, self._end_a_rack, self._play_a_match, self._drill),
            *(self._play_the_computer, self._try_a_game, self._try_a_game),
            *(self._climb_the_ladder, self._visit_the_room, self._concede_and_review),
            *(
                self._change_rules_in_mid_shot,
                self._replay_and_undo,
                self._resume,
                self._move_about,
            ),
            lambda: self._play_at(screens.bowling),
            lambda: self._play_at(screens.go_fish),
        ]
        for round_number in count():
            for activity in self.rng.sample(activities, len(activities)):
                is_abandoned = round_number > 1 and self.rng.random() < _ABANDONED
                yield from islice(activity(), self.rng.randrange(100) if is_abandoned else None)
                if not is_abandoned:
                    yield from self.rest_the_hands()
                if self.rng.random() < 0.03:  # and back, with whatever was going on
                    yield from self.change_device()
                    yield from self.change_device()
            yield from self.change_device()

    def frames_as_a_guest(self) -> Frames:
        """For ever, in someone's room."""
        while True:
            yield from self._play_in_company(self._screens)

    @property
    def _bar(self) -> BarState:
        return self.player.link.state

    @property
    def _match(self) -> MatchState:
        return self._bar.match

    @property
    def _is_computers_turn(self) -> bool:
        return self.player.link.is_waiting

    def _wait_for_rest(self) -> Frames:
        yield from self.wait(15.0, until=lambda: self._match.is_at_rest)

    def _start(self, rules: Rules, against_the_computer: bool = False) -> Frames:
        stays = [] if self.rng.random() < _TABLE_CHANGES else [self._match.table.name]
        names = chain(self._unplayed_tables, stays, self._tables)
        name = next(name for name in names if rules.suits(TABLES[name]))
        table = Select("table", name)
        page = (Page.NEW_GAME,) if name in POOL_TABLES else (Page.NEW_GAME, Page.OTHER_TABLES)
        if not rules.has_referee:
            start = StartGame(rules, None if name in POOL_TABLES else name)
            yield from self._menu(*page, table, start)
            return
        [level] = self.rng.choices(list(Level), _LEVEL_WEIGHTS)
        opponent = Select("plays_the_computer", against_the_computer), Select("level", level)
        yield from self._menu(*page, SetUp(rules), *opponent, table, StartGame)

    def _try_a_game(self) -> Frames:
        yield from self._start(next(self._refereed_games))
        yield from self._shoot()

    def _shoot(self) -> Frames:
        yield from self._come_to_the_table(with_the_cue=True)
        yield from self._wait_for_rest()
        if self.rng.random() < 0.2:
            yield self.frame(Command.CANCEL)
            for _ in range(2 * (self.client.menu.page is Page.CALL)):
                yield from self.click(self.rng.choice((self._any_ball(), self._any_pocket())))
            yield from self._choose(object)
        yield from self._close_the_menu()
        before = self._bar.last_shot
        yield from self._stroke() if self.in_headset else self._stroke_at_the_desk()
        if self._bar.last_shot is not before and self._match.table.name in self._unplayed_tables:
            self._unplayed_tables.remove(self._match.table.name)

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

    def _stroke(self, strike: StrikeMove | None = None) -> Frames:
        for setting in ("cue_adapter", "one_handed"):  # browsing the menu may have turned them on
            if getattr(self.player.settings, setting):
                yield from self._menu(Page.SETTINGS, Page.CUE, Select(setting, False))
                yield from self._close_the_menu()
        match, back = self._match, self.player.cue.back_hand
        balls, cue_ball, rng = match.places, match.cue_ball, self.rng
        if back is None or cue_ball not in balls:
            return
        if not strike:
            target = balls.get(rng.choice([*sorted(match.targets), _EIGHT]), (0.0, 0.0))
            side, top, _ = self.random_vector(rng.choice((0.2, 0.65)))
            aim, speed = (
                math.degrees(lines.bearing(balls[cue_ball], target)),
                rng.choice((0.5, 2, 4, 8, 25)),
            )
            strike = StrikeMove(aim, speed, side, top, rng.choice((2, 2, 2, 30, 80)))
        line, drawn = at_contact(strike, match.table.resting(cue_ball, balls[cue_ball])), 0.15
        self.reach(1 - back, line.position - line.forward * 0.3)
        self.reach(back, line.position - line.forward * (GRIP_TO_TIP + drawn))
        yield from self.wait(0.6)
        yield from self.pull(1 - back, 1.0)
        while drawn > -0.1:
            frame = self.frame()
            drawn -= strike.speed * frame.seconds
            self.reach(back, line.position - line.forward * (GRIP_TO_TIP + drawn))
            yield frame._replace(left=self.hands[LEFT], right=self.hands[RIGHT])
        yield from self.pull(1 - back, 0.0)

    def _take_the_coachs_shot(self) -> Frames:
        yield from self._come_to_the_table(with_the_cue=True)
        yield from self._menu(Button.COACH)
        yield from self.wait(5.0, until=lambda: not self._bar.coach.is_thinking)
        if advice := self._bar.coach.advice:
            yield self.frame(Command.COACH)
            yield from (
                self._stroke(advice.plan.strike) if self.in_headset else [self.frame(Command.SHOOT)]
            )

    def _play_a_match(self) -> Frames:
        if not self._match.rules.has_referee or self.rng.random() < 0.3:
            yield from self._start(next(self._refereed_games))
        for _ in range(self.rng.choice((1, 2, 3, 8))):
            yield from self._take_a_turn()

    def _concede_and_review(self) -> Frames:
        yield from self._try_a_game()
        yield from self._take_a_turn()
        yield from self._wait_for_rest()
        yield from self._menu(Page.THIS_GAME, Confirm, ChooseMove)
        yield from self.wait(5.0, until=lambda: self.client.menu.page is Page.RESULT)
        yield from self._choose(Page.REVIEW, object)

    def _play_the_computer(self) -> Frames:
        """The game may be left while the computer thinks, or while it shoots."""
        yield from self._start(next(self._refereed_games), against_the_computer=True)
        for _ in range(4):
            yield from self._take_a_turn()
            if self._is_computers_turn:
                break
        if self.rng.random() < 0.3:
            yield from self.wait(self.rng.choice((0.0, 3.0)))
            yield from self._start(self.rng.choice(list(GAMES.values())))
        else:
            for _ in range(1, self._match.rules.sides):
                yield from self._take_a_turn()

    def _climb_the_ladder(self) -> Frames:
        yield from self._menu(Page.LADDER, Challenge)
        for _ in range(self.rng.choice((2, 4, 12))):
            yield from self._take_a_turn()

    def _visit_the_room(self) -> Frames:
        """If it is abandoned, the next activities go on in the room."""
        if not (room := self._room):
            return
        online = self.client.online
        if not online.is_in_a_room:
            yield from self._menu(Page.FRIENDS, Page.JOIN, OnlineButton.CLEAR)
            yield self.frame(typed=room.invitation)
            yield from self._choose(OnlineButton.JOIN)
            yield from self.wait(3.0, until=lambda: online.is_in_a_room)
        for _ in range(self.rng.randint(2, 8)):
            if online.is_in_a_room:
                yield from self._play_in_company(room.screens)
        for _ in range(3):  # the referee may have a question first
            if online.is_in_a_room:
                yield from self._menu(Page.ROOM, OnlineCommand.LEAVE)

    def _play_in_company(self, screens: ScreenSession) -> Frames:
        activities = (
            *(self._take_a_turn() for _ in range(4)),
            *(self._try_a_game(), self._handle_balls(), self._browse_the_menu()),
            self.mash_the_controls(),
            self._menu(Page.ROOM, self.rng.choice((Page.SEATS, Page.PEOPLE)), object),
            self._menu(Page.PHRASES, object),
            self._play_at(self.rng.choice((screens.bowling, screens.go_fish))),
        )
        yield from self.rng.choice(activities)
        yield from self.rest_the_hands()

    def _take_a_turn(self) -> Frames:
        if self._is_computers_turn:
            yield from self._close_the_menu()
            yield from self.wait(self.rng.uniform(8, 20), lambda: not self._is_computers_turn)
            return
        if self._match.turn.ball_in_hand and self.rng.random() < 0.4:
            yield from self._come_to_the_table(with_the_cue=False)
            yield from self._carry(self._match.cue_ball, self._anywhere())
        yield from self._take_the_coachs_shot() if self.rng.random() < 0.1 else self._shoot()
        yield from self._wait_for_rest()

    def _change_rules_in_mid_shot(self) -> Frames:
        yield from self._shoot()
        yield from self.wait(self.rng.random() / 2)
        others = [rules for rules in GAMES.values() if rules != self._match.rules]
        yield from self._start(self.rng.choice(others), self.rng.random() < 0.5)

    def _drill(self) -> Frames:
        yield from self._menu(Page.DRILLS, StartDrill)
        for attempt in self.rng.sample((self._shoot(), self._menu(Button.DEMONSTRATE)), 2):
            yield from attempt
            yield from self.wait(self.rng.uniform(0, 8))

    def _replay_and_undo(self) -> Frames:
        if self._match.rules.has_referee or self._bar.drill:
            yield from self._start(_PRACTICE)
        yield from self._shoot()
        yield from self._wait_for_rest()
        yield from self._menu(Page.THIS_GAME, self.rng.choice((Button.REPLAY, Button.SLOW_MOTION)))
        yield from self.wait(self.rng.uniform(0, 5))
        yield from self._menu(Page.THIS_GAME, Page.BALLS, AddOrRemove, AddOrRemove)
        for _ in range(self.rng.randint(1, 4)):
            yield from self._menu(Page.THIS_GAME, Button.UNDO)
        if not self.player.in_headset:
            yield from self._take_the_coachs_shot()

    def _resume(self) -> Frames:
        yield from self._menu(Page.RESUME)
        while len(self._bar.saved_games) > 12 and self.client.menu.page is Page.RESUME:
            yield from self._choose(Confirm, object)
        yield from self._choose(self.rng.choice((Button.NEXT_PAGE, None)), Resume)

    def _any_ball(self) -> Vec3:
        return self.rng.choice([pose.position for pose in self.player.balls.values()] or [UP])

    def _any_pocket(self) -> Vec3:
        return Vec3(*self.rng.choice(list(self._match.table.holes.values()) or [(0.0, 0.0)]), 0.05)

    def _anywhere(self) -> Vec3:
        x, y, z = self.random_vector(1.0)
        length, width = self._match.table.outer_half_size
        on_the_table, in_the_room = Vec3(length * x, width * y, 0.1 * z), Vec3(6 * x, 5 * y, 2 * z)
        return self.rng.choice(
            (on_the_table, on_the_table, in_the_room, self._any_ball(), self._any_pocket())
        )

    def _grab(self, side: int, ball: Ball, by_touch: bool) -> Frames:
        if pose := self.player.balls.get(ball):
            (self.reach if by_touch else self.point)(side, pose.position + UP * 0.02)
            yield self.frame()
            yield from self.pull(side, 1.0)

    def _carry(self, ball: Ball, goal: Vec3, is_thrown: bool = False) -> Frames:
        side, by_touch = self.any_side(), self.in_headset and self.rng.random() < 0.7
        yield from self._grab(side, ball, by_touch)
        if self.in_headset and self.rng.random() < 0.3:  # with a ball in each hand, or one in both
            other = self.rng.choice((ball, self.rng.choice(list(self._match.table.balls))))
            yield from self._grab(1 - side, other, by_touch=True)
        (self.reach if by_touch else self.point)(side, goal)
        if is_thrown and self.in_headset:
            self.set_velocity(
                side, self.random_vector(self.rng.choice((2, 8, 30))), self.random_vector(80)
            )
        yield from self.wait(0.0 if is_thrown else 0.3)
        yield from self.pull(side, 0.0)
        yield from self.rest_the_hands()

    def _handle_balls(self) -> Frames:
        if self._match.rules.has_referee:
            yield from self._start(self.rng.choice((_HOUSE, _PRACTICE)))
        yield from self._come_to_the_table(with_the_cue=False)
        for _ in range(self.rng.randint(3, 16)):
            ball = self.rng.choice(list(self._match.table.balls))
            yield from self._carry(ball, self._anywhere(), is_thrown=self.rng.random() < 0.5)

    def _end_a_rack(self) -> Frames:
        """Under house rules. Play goes on through the countdown."""
        if self._match.rules != _HOUSE:
            yield from self._start(_HOUSE)
        yield from self._come_to_the_table(with_the_cue=False)
        solids = self._match.table.balls.of_group(Group.SOLIDS)
        for ball in [*self.rng.choice(([], solids)), _EIGHT, _EIGHT, _EIGHT]:
            yield from self._carry(ball, self._any_pocket())
        yield from self.wait(self.rng.uniform(5, 10), until=lambda: not self._match.turn.is_won)
        yield from self.rng.choice((self._shoot, self._handle_balls))()
        yield from self.wait(5.0, until=lambda: not self._match.turn.is_won)

    def _move_about(self) -> Frames:
        yield from self._come_to_the_table(with_the_cue=False)
        if not self.in_headset:
            yield from self.go_to(self.random_vector(5.0).plan)
            return
        self.point(side := self.any_side(), Vec3(*self.random_vector(3.0).plan, -0.76))
        for stick in ((0.0, 0.0), (1.0, 0.0), (1.0, 0.0), (0.0, 0.0), (0.0, 1.0), (0.0, 0.0)):
            self.set_grip_and_stick(side, stick=stick)
            yield self.frame()
        for _ in range(8):
            for side in (LEFT, RIGHT):
                self.set_grip_and_stick(side, grip=1.0)
                self.reach(side, self.player.head.position + self.random_vector(0.3))
            yield self.frame()
        yield from self.rest_the_hands()
        yield from self._menu(Page.MOVE, object, object)
