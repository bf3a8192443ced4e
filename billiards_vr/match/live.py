"""Runs a match against a frame clock."""

from billiards_vr.match.match import Match
from billiards_vr.match.script import Script, TryMove
from billiards_vr.model.balls import Ball
from billiards_vr.model.space import Pose, Rotation, Vec3
from billiards_vr.physics.body import Body
from billiards_vr.physics.clock import TICKS_PER_SECOND
from billiards_vr.storage.scenes.scene import Scene

# A frame starts no substep once it has done this much for each tick's worth of its time, and later
# frames catch up. The substeps are the same however they are shared out, so no result changes.
_EFFORT_PER_TICK = 24
_ROUNDING = 1e-6  # ticks


class LiveMatch:
    def __init__(self, match: Match, try_move: TryMove | None = None) -> None:
        """`try_move` makes the scene's own moves."""
        self._try_move = try_move
        self.match, match.keeps_trajectories = match, True
        self._script = Script(match, try_move)
        self._clock = float(match.world.ticks)  # in ticks
        self._before: dict[Body, tuple[float, float, float]] = {}

    @property
    def lag(self) -> float:
        """How many seconds of whole ticks the physics has still to catch up."""
        return max(0, int(self._clock) - self.match.world.ticks) / TICKS_PER_SECOND

    def idle(self, seconds: float) -> None:
        """A quicker `advance`, for a match that is known to be idle and to have no script."""
        world = self.match.world
        self._clock += seconds * TICKS_PER_SECOND
        world.idle(max(0, int(self._clock + _ROUNDING) - world.ticks))

    def advance(self, seconds: float) -> None:
        """Let a frame's time pass. Raises ScriptError, once, if a scene's move cannot be made."""
        match, world, script = self.match, self.match.world, self._script
        if match.is_idle and not script.has_moves:
            self.idle(seconds)
            return
        self._clock += seconds * TICKS_PER_SECOND
        goal = int(self._clock + _ROUNDING)
        enough = world.effort + _EFFORT_PER_TICK * max(1.0, seconds * TICKS_PER_SECOND)
        while world.ticks < goal and world.effort < enough:
            if script.has_moves and script.is_due:
                script.play_next()
                continue
            if world.between_ticks:
                self._before = {b: (b.x, b.y, b.z) for b in world.bodies.values() if b.awake}
            match.step(min(goal, script.earliest) if script.earliest > world.ticks else goal)

    @property
    def is_scripted(self) -> bool:
        """Whether some of the scene's moves are still to come."""
        return self._script.has_moves

    def load(self, scene: Scene) -> None:
        self.match.load(scene)
        self._script = Script(self.match, self._try_move)
        self._clock = float(self.match.world.ticks)
        self._before = {}

    def abandon_script(self) -> None:
        self._script.abandon()

    def finish_script(self) -> None:
        self._script.run_until_due()
        while self._script.has_moves:
            self._script.play_next()
            self._script.run_until_due()
        self._clock = float(self.match.world.ticks)

    def poses(self) -> dict[Ball, Pose]:
        """Where to draw the balls: between the last two ticks, so any frame rate looks smooth."""
        world = self.match.world
        part = min(1.0, max(0.0, self._clock - world.ticks))
        poses, new = {}, tuple.__new__  # a named tuple's own constructor takes twice as long
        for ball, body in world.bodies.items():
            x, y, z = body.x, body.y, body.z
            if body.awake and (before := self._before.get(body)):
                x0, y0, z0 = before
                x, y, z = x0 + (x - x0) * part, y0 + (y - y0) * part, z0 + (z - z0) * part
            poses[ball] = new(Pose, (new(Vec3, (x, y, z)), new(Rotation, body.orientation)))
        return poses
