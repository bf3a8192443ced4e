"""The bowling screen: aim, roll, hear the call, and on to the next bowler."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Any

from billiards_vr.arcade.screen import FinalScores, Screen, banner
from billiards_vr.arcade.seats import Seat, Sitter, first_seats, names_of
from billiards_vr.arcade.tenpin import arm, camera, controls, picture
from billiards_vr.arcade.tenpin.controls import LaneButton, Nudge, Slider
from billiards_vr.arcade.tenpin.game import BowlingGame, SavedBowlingGame
from billiards_vr.arcade.tenpin.picture import AlleyPicture
from billiards_vr.arcade.tenpin.roll import FreshLanes, Roll
from billiards_vr.arcade.tenpin.seen import CountedRoll, SeenLane
from billiards_vr.arcade.tenpin.sheet import sheet
from billiards_vr.model.frames import AimInput
from billiards_vr.model.panels import Widgets
from billiards_vr.model.sounds import Sound
from billiards_vr.model.space import Point, Vec3
from billiards_vr.physics.bowling.hook import aimed
from billiards_vr.physics.bowling.lane import SPOTS, Delivery
from billiards_vr.physics.bowling.world import LaneWorld
from billiards_vr.storage.schema import validate
from gofish.talk import counted, listed

_CALL_SECONDS = 1.5
_COMPUTERS_TURN = 1.3  # seconds


class BowlingScreen(Screen):
    name, pastime, fewest_players = "bowling", "bowling", 1

    def __init__(self, names: Sequence[str], seed: int) -> None:
        super().__init__(first_seats(names, Sitter.PERSON), seed)
        self.game: BowlingGame | None = None
        self.roll: Roll | None = None
        self.call = ""
        """The last delivery's, while it is shown."""
        self._lanes = FreshLanes()  # one is 24 MB, so it waits for someone who wants to bowl
        self._sheet: tuple[object, tuple[Widgets, ...]] = None, ()  # and what it was made from
        self._bowler = 0
        self._waited = 0.0
        self._is_in_hand = self._drags_the_ball = False

    @property
    def has_begun(self) -> bool:
        return self.game is not None

    @property
    def is_finished(self) -> bool:
        return self.game is not None and all(game.is_finished for game in self.game.match.games)

    @property
    def final_scores(self) -> FinalScores:
        assert self.game is not None
        return FinalScores("ten-pin", [game.score for game in self.game.match.games])

    @property
    def is_still(self) -> bool:
        return self.roll is None

    @property
    def awaits_a_person(self) -> bool:
        return self._is_aiming and not self._is_computers(self._player_up)

    @property
    def aim(self) -> Delivery:
        """The current bowler's aim. The computer's moves into place over a moment."""
        assert self.game is not None
        last = self.game.aims[self._bowler]
        if not self._is_computers(self._player_up):
            return last
        share = min(1.0, self._waited / arm.LINING_UP)
        return arm.between(last, arm.computers_aim(self.game.standing), share)

    @property
    def rumble(self) -> float:
        return self.roll.rumble if self.roll and not (self.call or self.draft) else 0.0

    @property
    def picture(self) -> AlleyPicture:
        if roll := self.roll:
            return picture.while_rolling(roll.farthest, roll.ball, roll.pins, self._bowler)
        standing = self.game.standing if self.game else SPOTS
        if not self._is_aiming:
            return picture.empty_lane(standing)
        return picture.while_aiming(standing, self._bowler, self.aim, self._is_in_hand)

    @property
    def hints(self) -> tuple[str, ...]:
        if self.awaits_a_person:
            return "Flick the ball up the lane: throw", "Click the lane: aim", "{shoot}: bowl"
        return ()

    def seen_by(self, viewer: str, hovered: Sequence[Hashable]) -> SeenLane:
        game, roll, bowler = self.game, self.roll, self._bowler
        standing = tuple((game.standing if game else SPOTS).items())
        if roll and self.call:
            return SeenLane((), bowler, counted=CountedRoll(roll.farthest, roll.ball, roll.pins))
        if roll:
            return SeenLane(standing, bowler, delivery=roll.delivery)
        if not (game and self._is_aiming):
            return SeenLane(standing)
        if self.awaits_a_person or not self._computer_may_play:
            return SeenLane(standing, bowler, game.aims[bowler], is_in_hand=self._is_in_hand)
        return SeenLane(standing, bowler, arm.computers_aim(game.standing), game.aims[bowler])

    def attend(self, is_attended: bool) -> None:
        super().attend(is_attended)
        self._is_in_hand = False
        if is_attended and not (self._lanes.is_built or self.audience):
            self._lanes.renew()

    def set_audience(self, names: frozenset[str], attending: Mapping[str, bool]) -> None:
        super().set_audience(names, attending)
        self._is_in_hand = self._is_in_hand and self.is_turn_of(self._player_up.name)

    def resume(self, tables: dict[str, Any], source: str) -> None:
        saved = validate(SavedBowlingGame, tables, source)
        self.game, self.seats = BowlingGame.resume(saved, source), saved.seats
        self._next_delivery()

    def advance(self, seconds: float) -> None:
        if self.draft or self.game is None:
            return
        if self.call:
            self._waited += seconds
            if self._waited >= _CALL_SECONDS:
                self._next_delivery()
                self.new_sounds += [(Sound.WIN, 0.5)] if self.is_finished else []
        elif self.roll:
            if self.audience:
                self.roll.advance_unseen(seconds)
            else:
                self.new_sounds += self.roll.advance(seconds)
            if self.roll.lane.is_over:
                self._count(self.game, self.roll.lane)
        elif self._is_aiming and not self.awaits_a_person and self._computer_may_play:
            self._waited += seconds
            if self._waited >= _COMPUTERS_TURN:
                self._aim_at(self.aim)
                self._bowl(arm.released(self.aim, arm.COMPUTER_ERROR, self._rng))

    def drag(self, action: Hashable, place: Point) -> None:
        if not self.awaits_a_person:
            return
        if isinstance(action, Slider):
            self._aim_at(controls.slid(self.aim, action.part, place[0]))
        elif action is LaneButton.LANE:
            x, y = camera.pointed_at(place)
            if self._drags_the_ball:
                self._aim_at(self.aim.changed(position=camera.pointed_at(place, 0.0)[1]))
            elif x > camera.NEAR:
                self._aim_at(aimed(self.aim, x, y))

    def read_keys(self, aim: AimInput, is_shot: bool) -> None:
        steps = aim.tip[0], -aim.nudges, aim.power, -aim.tip[1]
        for part, count in zip(("position", "line", "speed", "hook"), steps, strict=True):
            if count:
                self.press(Nudge(part, count))
        if is_shot:
            self.press(LaneButton.BOWL)

    def hold_the_ball(self, is_held: bool) -> None:
        if (is_held := is_held and self.awaits_a_person) != self._is_in_hand:
            self._is_in_hand = is_held
            self.mark_changed()

    def swing(self, velocity: Vec3, spin: Vec3) -> bool:
        """Let go of the ball, with x toward the screen. Returns whether that bowled it."""
        delivery = arm.swung(self.aim, velocity, spin) if self.awaits_a_person else None
        if delivery:
            self._bowl(delivery)
        return delivery is not None

    @property
    def _is_aiming(self) -> bool:
        return self.has_begun and not (self.roll or self.draft or self.is_finished)

    @property
    def _player_up(self) -> Seat:
        return self.players[self._bowler]

    def _start(self) -> None:
        self.game = BowlingGame(len(self.players))
        self._next_delivery()

    def _press(self, action: Hashable, place: Point) -> None:
        if not self.awaits_a_person:
            return
        if action is LaneButton.BOWL:
            self._bowl(arm.released(self.aim, arm.PERSON_ERROR, self._rng))
        elif isinstance(action, Nudge):
            self._aim_at(controls.nudged(self.aim, action.part, action.steps))
        else:
            self._drags_the_ball = camera.is_at_the_ball(place)
            self.drag(action, place)

    def _aim_at(self, aim: Delivery) -> None:
        assert self.game is not None
        if aim != self.game.aims[self._bowler]:
            self.game.aims[self._bowler] = aim
            self.mark_changed()

    def _bowl(self, delivery: Delivery) -> None:
        assert self.game is not None
        if self.audience:
            self._lanes.renew()
        self.roll, self._is_in_hand = Roll(self._lanes.take(), delivery, self.game.standing), False
        self.new_sounds.append((Sound.THUD, 0.4))
        self.mark_changed()

    def _count(self, game: BowlingGame, lane: LaneWorld) -> None:
        fallen = len(game.standing) - len(lane.standing)
        if call := game.count(lane.standing):
            self.call = f"{call.capitalize()}!"
            self.new_sounds.append((Sound.CHIME, 0.4))
        elif fallen:
            self.call = counted(fallen, "pin")
        else:
            self.call = "Gutter ball" if lane.is_in_the_gutter else "Miss"
        self._waited = 0.0
        self.revision += 1
        self.mark_changed()

    def _next_delivery(self) -> None:
        assert self.game is not None
        self.roll, self.call, self._waited = None, "", 0.0
        self._bowler = self.game.match.up or 0
        self.mark_changed()

    def _groups(self, viewer: str) -> Iterator[Widgets]:
        if self.game is None:
            return
        match, names = self.game.match, names_of(self.players)
        is_over = self.is_finished and not self.roll
        bowler = None if is_over else self._bowler
        if self._sheet[0] != (source := (self.game, self.revision, bowler)):
            self._sheet = source, tuple(sheet(match, names, bowler))
        yield from self._sheet[1]
        if self.call:
            yield (banner(self.call, -0.222, 0.065),)
        elif self.roll:
            yield (
                banner(
                    controls.in_kilometres_an_hour(self.roll.delivery.speed), -0.25, 0.026, 0.42
                ),
            )
        elif is_over:
            winners, best = [names[i] for i in match.winners], match.games[match.winners[0]].score
            verb = "tie on" if winners[1:] else "wins with" if names[1:] else "bowled"
            yield (banner(f"{listed(winners)} {verb} {best}", -0.11, 0.055),)
        if self.is_attended and not self.roll:
            yield from self._controls(self.game, viewer, names[self._bowler])

    def _controls(self, game: BowlingGame, viewer: str, bowler: str) -> Iterator[Widgets]:
        if self._is_aiming:
            yield controls.pin_chart(frozenset(game.standing))
        yield self._exits(controls.NEW_GAME, controls.LEAVE, viewer)
        if self.is_turn_of(viewer):
            is_swung = self.audience.attending[viewer] if self.audience else self.is_swung_at
            yield from controls.sliders(self.aim, may_drag_the_lane=not is_swung)
            yield (controls.BOWL,)
            if is_swung:
                words = "Swing, and let go" if self._is_in_hand else "Or hold the trigger and swing"
                yield (banner(words, -0.255, 0.024),)
        elif self.audience and self._is_aiming:
            is_own = viewer == self._player_up.name and self.awaits_a_person
            words = "Your turn: step up" if is_own else f"{bowler} to bowl"
            yield (banner(words, -0.235, 0.036, -0.335, widest=0.31),)

    def _saved(self) -> dict[str, Any]:
        assert self.game is not None
        return self.game.tables()
