"""The lane on one member's machine, which rolls each delivery that the room describes."""

from billiards_vr.arcade.tenpin import arm, picture
from billiards_vr.arcade.tenpin.picture import AlleyPicture
from billiards_vr.arcade.tenpin.roll import FreshLanes, Roll
from billiards_vr.arcade.tenpin.seen import SeenLane
from billiards_vr.model.sounds import Sound
from billiards_vr.physics.bowling.lane import SPOTS, Delivery

_FOLLOWING = 0.08  # seconds to reach a person's new aim: a little over the gap between two
_CATCHING_UP = 0.1  # the most seconds of a roll that one frame makes up


class LaneMirror:
    def __init__(self) -> None:
        self.seen = SeenLane(tuple(SPOTS.items()))
        self.picture: AlleyPicture = picture.empty_lane(SPOTS)
        self._lanes = FreshLanes()
        self._roll: Roll | None = None
        self._behind = 0.0  # seconds
        self._aim = self._last_aim = Delivery()
        self._share, self._aiming_seconds = 1.0, _FOLLOWING  # of the way between those two

    @property
    def rumble(self) -> float:
        return self._roll.rumble if self._roll else 0.0

    def prepare(self) -> None:
        """Build a fresh lane, for someone at the screen. Others are spared the slow frame."""
        if not self._roll:
            self._lanes.renew()

    def show(self, seen: SeenLane, rolled_for: float) -> None:
        before, self.seen, self._roll = self.seen, seen, None
        if seen.delivery:
            self._roll = Roll(self._lanes.take(), seen.delivery, dict(seen.standing))
            self._behind = rolled_for
        elif seen.aim:
            shown = self._aim if before.aim and before.bowler == seen.bowler else seen.aim
            self._aim = self._last_aim = seen.lines_up_from or shown
            self._aiming_seconds = arm.LINING_UP if seen.lines_up_from else _FOLLOWING
        self._share = 0.0 if seen.aim and seen.aim != self._aim else 1.0
        self._look()

    def advance(self, seconds: float) -> list[tuple[Sound, float]]:
        heard: list[tuple[Sound, float]] = []
        if self._roll:
            made_up = min(self._behind, _CATCHING_UP)
            self._behind -= made_up
            self._roll.advance(made_up)  # unheard, since it is over
            heard = self._roll.advance(seconds)
        elif self.seen.aim and self._share < 1:
            self._share = min(1.0, self._share + seconds / self._aiming_seconds)
            self._aim = arm.between(self._last_aim, self.seen.aim, self._share)
        else:
            return heard
        self._look()
        return heard

    def close(self) -> None:
        self._roll = None
        self._lanes.close()

    def _look(self) -> None:
        seen = self.seen
        if roll := self._roll or seen.counted:
            self.picture = picture.while_rolling(roll.farthest, roll.ball, roll.pins, seen.bowler)
        elif seen.aim:
            aim = self._aim if self._share < 1 else seen.aim
            self.picture = picture.while_aiming(
                dict(seen.standing), seen.bowler, aim, seen.is_in_hand
            )
        else:
            self.picture = picture.empty_lane(dict(seen.standing))
