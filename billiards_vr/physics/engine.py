"""One PyBullet client, which moves the balls."""

import weakref
from collections import defaultdict
from collections.abc import Collection, Sequence
from enum import IntFlag, auto
from math import dist
from typing import Any

from billiards_vr.model.balls import BallSpec
from billiards_vr.model.space import UNTURNED, ZERO, Vec3
from billiards_vr.physics.body import GRAVITY, Body, Centre
from billiards_vr.quiet import muted_stderr

with muted_stderr():  # the import prints a banner
    import pybullet as pybullet

SLOP = 1e-6
"""How deep PyBullet lets a resting contact sit."""

_NOISE = 1e-6  # m/s; a smaller change of velocity is the solver's rounding
NOUGHT, UPRIGHT = tuple(ZERO), tuple(UNTURNED)  # PyBullet copies any but a plain tuple
_AWAKE, _ASLEEP = pybullet.ACTIVATION_STATE_DISABLE_SLEEPING, pybullet.ACTIVATION_STATE_SLEEP


class CollisionGroup(IntFlag):
    NONE = 0
    ROLLING = auto()
    FLYING = auto()
    STATIC = auto()


_EVERY_GROUP = ~CollisionGroup.NONE


def connect() -> int:
    """A new client, with gravity."""
    client: int = pybullet.connect(pybullet.DIRECT)
    # Its own renderer would keep a picture, and a mesh for every body, that nothing draws.
    renderer = pybullet.loadPlugin("tinyRendererPlugin", physicsClientId=client)
    if renderer >= 0:
        pybullet.unloadPlugin(renderer, physicsClientId=client)
    pybullet.setGravity(0, 0, -GRAVITY, client)
    return client


class Engine:
    """PyBullet is frictionless here: it moves bodies and holds those that lean on each other."""

    def __init__(self, reuses_bodies: bool) -> None:
        self._client = connect()
        self.close = weakref.finalize(self, pybullet.disconnect, self._client)
        pybullet.setPhysicsEngineParameter(
            # Overlaps are healed by moving bodies, never by speeding them up, which adds energy.
            useSplitImpulse=1,
            splitImpulsePenetrationThreshold=0.0,
            contactERP=0.8,
            contactSlop=SLOP,
            numSolverIterations=50,
            solverResidualThreshold=1e-14,
            # All contacts are solved together. How PyBullet would group them depends on the past.
            minimumSolverIslandSize=1_000_000,
            collisionFilterMode=0,  # two bodies collide only if each is in the mask of the other
            deterministicOverlappingPairs=1,
            physicsClientId=self._client,
        )
        self._spheres: dict[float, int] = {}
        self.wakings = 0
        """How many times a parked ball has been set going."""
        self._driven: set[Body] = set()
        self._places_on_waking = reuses_bodies
        """Whether a parked body may be left behind by its ball, until PyBullet next moves it."""
        self._spares: dict[tuple[float, float], list[int]] | None = (  # by radius and mass
            defaultdict(list) if reuses_bodies else None
        )

    @property
    def client(self) -> int:
        return self._client

    def sphere(self, radius: float) -> int:
        if radius not in self._spheres:
            self._spheres[radius] = self.add_shape(pybullet.GEOM_SPHERE, radius=radius)
        return self._spheres[radius]

    def add_ball(self, spec: BallSpec, place: Centre) -> int:
        """Make a parked body for a ball. Returns its id."""
        if self._spares and (spares := self._spares[spec.radius, spec.mass]):
            self.put(body_id := spares.pop(), place)
            return body_id
        body_id = self._add_body(self.sphere(spec.radius), place, spec.mass)
        # No inertia means that it cannot turn. PyBullet remembers old contact points, which a
        # spinning ball would vault on, and its rounding would depend on how the ball faced.
        pybullet.changeDynamics(
            body_id, -1, mass=spec.mass, localInertiaDiagonal=ZERO, physicsClientId=self._client
        )
        self._park(body_id)
        return body_id

    def put(self, body_id: int, place: Centre) -> None:
        """Stand a parked ball somewhere else."""
        if not self._places_on_waking:
            pybullet.resetBasePositionAndOrientation(body_id, place, UPRIGHT, self._client)

    def remove(self, body: Body) -> None:
        if self._spares is None:
            pybullet.removeBody(body.id, self._client)
        else:
            if body in self._driven:
                self._park(body.id)
            self._spares[body.radius, body.mass].append(body.id)
        self._driven.discard(body)

    def park_all(self) -> None:
        """Make PyBullet forget every contact."""
        while self._driven:
            self._park(self._driven.pop().id)

    def set_on_cloth(self, body: Body, on_cloth: bool) -> None:
        """Choose what carries a ball: the seamless bed, or the true slate with its holes."""
        body.on_cloth = on_cloth
        if body in self._driven:
            self._let_collide(body)

    def move(self, bodies: Sequence[Body], leaning: Collection[Body], time: float) -> None:
        """Have PyBullet carry the balls along their paths for `time`, and read back where they are.

        Those that are `leaning` on something also take whatever push its solver gave them.
        """
        client = self._client
        drive, read = pybullet.resetBaseVelocity, pybullet.getBasePositionAndOrientation
        if len(bodies) != len(self._driven) or not self._driven.issuperset(bodies):
            self._drive_only(bodies)
        means = []
        for body in bodies:
            x, y, z = mean = body.advance(time)
            means.append(mean)
            if not body.on_cloth:
                z += GRAVITY * time  # PyBullet applies a whole step's gravity before it moves
            drive(body.id, (x, y, z), NOUGHT, client)
        pybullet.setTimeStep(time, client)
        pybullet.stepSimulation(client)
        for body, mean in zip(bodies, means, strict=True):
            place = read(body.id, client)[0]
            if body in leaning:
                self._take_push(body, mean)
                # While PyBullet eases an overlap, or may just have made one, the ball stays awake.
                body.awake |= dist(place, (body.x, body.y, body.z)) > 2 * SLOP
            body.x, body.y, body.z = place

    def glide(self, bodies: Sequence[Body], leaning: Collection[Body], time: float) -> None:
        """As `move`, but PyBullet steps only the balls that lean. No other's path would change."""
        self._places_on_waking = True
        if leaning:
            stepped = [body for body in bodies if body in leaning]
            for body in stepped:
                if body in self._driven:
                    self._catch_up(body)
            self.move(stepped, leaning, time)
            bodies = [body for body in bodies if body not in leaning]
        for body in bodies:
            vx, vy, vz = body.advance(time)
            body.x += vx * time
            body.y += vy * time
            # The bed would lift a ball that has just landed out of its bite.
            body.z = body.radius if body.on_cloth else body.z + vz * time

    def _catch_up(self, body: Body) -> None:
        place = body.x, body.y, body.z
        pybullet.resetBasePositionAndOrientation(body.id, place, UPRIGHT, self._client)

    def _drive_only(self, bodies: Sequence[Body]) -> None:
        for body in self._driven.difference(bodies):  # these have come to rest
            self._park(body.id)
        for body in bodies:
            if body not in self._driven:
                self.wakings += 1
                if self._places_on_waking:
                    self._catch_up(body)
                pybullet.changeDynamics(
                    body.id, -1, activationState=_AWAKE, physicsClientId=self._client
                )
                self._let_collide(body)
        self._driven = set(bodies)

    def _park(self, body_id: int) -> None:
        """Put a ball to sleep, out of the reach of others, where it costs a step nothing."""
        self.sleep(body_id)
        pybullet.setCollisionFilterGroupMask(body_id, -1, 0, 0, self._client)

    def sleep(self, body_id: int) -> None:
        pybullet.changeDynamics(body_id, -1, activationState=_ASLEEP, physicsClientId=self._client)

    def _let_collide(self, body: Body) -> None:
        group = CollisionGroup.ROLLING if body.on_cloth else CollisionGroup.FLYING
        pybullet.setCollisionFilterGroupMask(body.id, -1, group, _EVERY_GROUP, self._client)

    def _take_push(self, body: Body, driven: tuple[float, float, float]) -> None:
        push = Vec3(*pybullet.getBaseVelocity(body.id, self._client)[0]) - Vec3(*driven)
        if push.length > _NOISE:
            body.vx += push.x
            body.vy += push.y
            body.vz += 0.0 if body.on_cloth else push.z
            body.plan()

    def add_shape(self, kind: int, **size: Any) -> int:
        return int(pybullet.createCollisionShape(kind, **size, physicsClientId=self._client))

    def add_fixed(self, shape: int, at: Vec3, stops: CollisionGroup) -> int:
        body_id = self._add_body(shape, at, mass=0.0)
        pybullet.setCollisionFilterGroupMask(
            body_id, -1, CollisionGroup.STATIC, stops, self._client
        )
        return body_id

    def _add_body(self, shape: int, at: Centre, mass: float) -> int:
        # Without maximal coordinates, PyBullet clamps spin at 100 rad/s and is slower.
        body_id: int = pybullet.createMultiBody(
            mass, shape, -1, at, useMaximalCoordinates=True, physicsClientId=self._client
        )
        pybullet.changeDynamics(
            body_id,
            -1,
            lateralFriction=0.0,
            linearDamping=0.0,
            angularDamping=0.0,
            contactProcessingThreshold=0.0,  # or it would brake a ball that only passes close by
            physicsClientId=self._client,
        )
        return body_id
