"""Asks where the head and the hands are: in one call, if the runtime has one for that."""

from collections.abc import Sequence
from struct import Struct
from typing import Protocol

import xr
from xr import raw_functions as raw

from billiards_vr.input.openxr import axes
from billiards_vr.input.openxr.queries import failure, prepared
from billiards_vr.model.space import ZERO, Pose, Vec3

_PLACE, _MOTION = xr.SpaceLocationFlags, xr.SpaceVelocityFlags
_IS_VALID = int(_PLACE.POSITION_VALID_BIT | _PLACE.ORIENTATION_VALID_BIT)
_IS_TRACKED = int(_PLACE.POSITION_TRACKED_BIT)
_HAS_VELOCITY, _HAS_SPIN = int(_MOTION.LINEAR_VALID_BIT), int(_MOTION.ANGULAR_VALID_BIT)
_FLAGS_AND_POSE, _FLAGS_AND_VECTORS = Struct("Q 7f"), Struct("Q 3f 3f")


class Location:
    """The runtime's latest answer about one space."""

    def __init__(self, place: xr.SpaceLocationData, motion: xr.SpaceVelocityData) -> None:
        self._place, self._motion = place, motion

    def read(self) -> tuple[Pose | None, bool]:
        """Its pose, and whether that is tracked. If not, it is inferred, or the last known."""
        flags, i, j, k, w, x, y, z = _FLAGS_AND_POSE.unpack_from(self._place)
        if flags & _IS_VALID != _IS_VALID:
            return None, False
        return axes.pose(i, j, k, w, x, y, z), flags & _IS_TRACKED != 0

    def read_motion(self) -> tuple[Vec3 | None, Vec3]:
        """Its velocity and its spin."""
        flags, x, y, z, i, j, k = _FLAGS_AND_VECTORS.unpack_from(self._motion)
        return (
            axes.vector(x, y, z) if flags & _HAS_VELOCITY else None,
            axes.vector(i, j, k) if flags & _HAS_SPIN else ZERO,
        )


class Locator(Protocol):
    locations: list[Location]
    """One for each of its spaces."""

    def locate(self, base: xr.Space, time: int) -> None: ...


class OneByOne:
    def __init__(self, spaces: Sequence[xr.Space]) -> None:
        self.locations: list[Location] = []
        self._questions: list[tuple[xr.Space, xr.SpaceLocation]] = []
        for space in spaces:
            motion = xr.SpaceVelocity()
            place = xr.SpaceLocation(next=motion)
            self._questions.append((space, place))
            # After their headers, these are laid out as the answers for many spaces are.
            bodies = (
                xr.SpaceLocationData.from_buffer(place, xr.SpaceLocation._location_flags.offset),
                xr.SpaceVelocityData.from_buffer(motion, xr.SpaceVelocity._velocity_flags.offset),
            )
            self.locations.append(Location(*bodies))

    def locate(self, base: xr.Space, time: int) -> None:
        for space, place in self._questions:
            if result := raw.xrLocateSpace(space, base, time, place):
                raise failure(result)


class AllAtOnce:
    """Locates them by XR_KHR_locate_spaces. On Monado, each call goes to another process."""

    def __init__(
        self, instance: xr.Instance, session: xr.Session, spaces: Sequence[xr.Space]
    ) -> None:
        # Monado 25.0 blanks the first answer whenever a controller is off, so that one is a spare.
        local = xr.ReferenceSpaceCreateInfo(xr.ReferenceSpaceType.LOCAL)
        spaces = [xr.create_reference_space(session, local), *spaces]
        count = len(spaces)
        places, motions = (xr.SpaceLocationData * count)(), (xr.SpaceVelocityData * count)()
        self.locations = [Location(places[n], motions[n]) for n in range(1, count)]
        self._motions = xr.SpaceVelocities(count, motions)  # `next` alone would not keep it alive
        self._which = xr.SpacesLocateInfo(spaces=spaces)
        answer = xr.SpaceLocations(count, places, next=self._motions)
        function = xr.get_instance_proc_addr(instance, "xrLocateSpacesKHR")
        self._ask = prepared(function, session, self._which, answer)

    def locate(self, base: xr.Space, time: int) -> None:
        self._which.base_space, self._which.time = base, time
        if result := self._ask():
            raise failure(result)
