"""A game of bowling between deliveries: all that is saved of it."""

from dataclasses import asdict
from typing import Annotated, Any, Self

from pydantic import Field

from billiards_vr.arcade.screen import SavedScreen
from billiards_vr.arcade.seats import taken
from billiards_vr.errors import SceneError
from billiards_vr.physics.bowling.lane import (
    HALF_WIDTH,
    HEAD_PIN,
    PIT,
    SPOTS,
    Delivery,
    StandingPins,
)
from billiards_vr.storage.schema import Number, Section, Whole
from bowling import Call, DeliveryError, Match


class _Aim(Section):
    position: Number
    line: Number
    speed: Number
    hook: Number


class _Pin(Section):
    number: Annotated[Whole, Field(ge=1, le=len(SPOTS))]
    x: Annotated[Number, Field(ge=HEAD_PIN - 0.5, le=PIT + 0.1)]
    y: Annotated[Number, Field(ge=-HALF_WIDTH - 0.1, le=HALF_WIDTH + 0.1)]


class SavedBowlingGame(SavedScreen):
    deliveries: list[Whole]
    standing: list[_Pin]
    aims: list[_Aim]


class BowlingGame:
    def __init__(self, bowlers: int) -> None:
        self.match = Match(bowlers)
        self.standing: StandingPins = SPOTS
        self.aims = [Delivery()] * bowlers
        """Each bowler's, as they last left it."""
        self._deliveries: list[int] = []

    def count(self, standing: StandingPins) -> Call | None:
        """Score a delivery. The pins left stay where they are, unless a new rack is due."""
        call = self._record(len(self.standing) - len(standing))
        self.standing = SPOTS if self._due is None else standing
        return call

    def tables(self) -> dict[str, Any]:
        return {
            "deliveries": list(self._deliveries),
            "standing": [{"number": n, "x": x, "y": y} for n, (x, y) in self.standing.items()],
            "aims": [asdict(aim) for aim in self.aims],
        }

    @classmethod
    def resume(cls, saved: SavedBowlingGame, source: str) -> Self:
        bowlers = len(taken(saved.seats))
        if not bowlers or len(saved.aims) != bowlers:
            raise SceneError(f"{source}: aims: there are {len(saved.aims)}, for {bowlers} bowlers")
        game = cls(bowlers)
        for number, pins in enumerate(saved.deliveries, 1):
            try:
                game._record(pins)
            except DeliveryError as error:
                raise SceneError(f"{source}: delivery {number}: {error}") from None
        game.standing = {pin.number: (pin.x, pin.y) for pin in saved.standing}
        if len(game.standing) != (due := game._due or len(SPOTS)):
            raise SceneError(f"{source}: standing: the deliveries leave {due} pins")
        game.aims = [Delivery().changed(**aim.model_dump()) for aim in saved.aims]
        return game

    def _record(self, pins: int) -> Call | None:
        call = self.match.bowl(pins)
        self._deliveries.append(pins)
        return call

    @property
    def _due(self) -> int | None:
        """How many pins the next delivery meets, or None if it has a new rack."""
        if (up := self.match.up) is None:
            return None
        game = self.match.games[up]
        frame = game.frames[game.frame - 1]
        return None if frame.is_racked else frame.standing
