"""Follows a match that is refereed on another machine."""

from dataclasses import replace

from billiards_vr.match.copies import BallsCopy, RefereeCopy
from billiards_vr.match.match import Match
from billiards_vr.match.shots import RunningShot
from billiards_vr.model.moves import Move
from billiards_vr.model.rulings import Ruling


class MatchMirror(Match):
    """It plays the same moves, so the balls run smoothly, but it never rules, spots or racks."""

    def follow(self, move: Move) -> None:
        """A move that does not fit this table is left out. The next copy puts that right."""
        self.finish_tick()
        if not self.state.refusal(move):
            self._apply_and_follow(move, by="")

    def adopt_the_referee(self, copy: RefereeCopy) -> None:
        if copy.players != self.scene.players:
            self.rename(copy.players)
        self._ruling, self._ruling_number = copy.ruling, copy.ruling_number
        self._cue_spawn, self._seed, self._state = copy.cue_spawn, copy.seed, None
        left = copy.ticks_to_the_next_rack
        self._rerack_tick = None if left is None else self.world.ticks + max(1, left)

    def adopt_the_balls(self, copy: BallsCopy) -> None:
        self.finish_tick()
        self.world.resume(copy.loose)
        self._held, self._in_play, self._state = dict(copy.held), copy.in_play, None
        self._is_disturbed, self._as_set_out = not self.world.at_rest, None
        if shot := copy.shot:
            self._shot = RunningShot("", replace(self._position(), balls=shot.before), shot.stroke)
        else:
            self._shot = self._recording = None

    def _set_ruling(self, ruling: Ruling) -> None:
        pass

    def _end_the_countdown(self) -> None:
        self._rerack_tick = self.world.ticks + 1

    def _come_to_rest(self) -> None:
        if self.state.is_judging:
            self._is_disturbed = False
        else:
            super()._come_to_rest()
        self._state = None
