"""What poses are measured from: the stage, on the floor, or failing that the local space."""

import xr

from billiards_vr.input.openxr.queries import IS_VALID, SpaceQuery
from billiards_vr.model.frames import Command, Tracking
from billiards_vr.model.space import Pose

_KIND = xr.ReferenceSpaceType
_PATIENCE = 1_000_000_000  # nanoseconds


class Spaces:
    def __init__(self, session: xr.Session) -> None:
        def create(kind: xr.ReferenceSpaceType) -> xr.Space:
            return xr.create_reference_space(session, xr.ReferenceSpaceCreateInfo(kind))

        has_stage = _KIND.STAGE in list(xr.enumerate_reference_spaces(session))
        self._head, self._local = SpaceQuery(create(_KIND.VIEW), IS_VALID), create(_KIND.LOCAL)
        self.base = create(_KIND.STAGE) if has_stage else self._local
        self._stage_lost_at: int | None = None
        self._changes: list[tuple[int, Command]] = []

    @property
    def tracking(self) -> Tracking:
        return Tracking.HEAD if self.base is self._local else Tracking.FLOOR

    def locate_head(self, time: int) -> Pose | None:
        head = self._head.locate(self.base, time)
        # A runtime may list a stage that its user has never set up.
        if head or self.base is self._local or not self._head.locate(self._local, time):
            self._stage_lost_at = None
        elif self._stage_lost_at is None:
            self._stage_lost_at = time
        elif time - self._stage_lost_at > _PATIENCE:
            self.base = self._local
        return head

    def expect(self, change: xr.EventDataReferenceSpaceChangePending) -> None:
        """Recentring moves the local space. The stage also changes when its bounds are redrawn."""
        if change.reference_space_type == _KIND.LOCAL:
            self._changes.append((change.change_time, Command.RECENTRE))
        elif self.base is not self._local:
            self._changes.append((change.change_time, Command.ORIGIN_MOVED))

    def changes_by(self, time: int) -> set[Command]:
        due = {command for when, command in self._changes if when <= time}
        self._changes = [change for change in self._changes if change[0] > time]
        return due
