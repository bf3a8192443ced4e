"""What never moves: the table, the room and the pocket triggers, and a ball's gap to each."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cache

from billiards_vr.model.layout import Layout
from billiards_vr.model.pockets import Pocket
from billiards_vr.model.solids import Part, Solid, table_solids
from billiards_vr.model.space import ZERO, Point, Vec3
from billiards_vr.model.table import TableSpec
from billiards_vr.physics.body import Centre, Plane
from billiards_vr.physics.engine import NOUGHT, SLOP, UPRIGHT, CollisionGroup, Engine, pybullet
from billiards_vr.physics.impacts import Normal

SINK_DEPTH = 0.05
"""How far below the cloth a ball's centre is when it touches a pocket's trigger."""

_GRAZE = SLOP / 2  # a ball that rolls along a cushion clears the next one's point by rounding
_DOUBT = 1e-5  # how wrong a plane through a measured point may be


class Zone(Enum):
    """A volume that notices a ball and does not stop it."""

    LIP = auto()  # touched as a ball's centre passes the edge of a hole
    TRIGGER = auto()


@dataclass(frozen=True, slots=True, eq=False)
class Surface:
    """A fixed convex body."""

    id: int
    kind: Part | Zone
    name: str
    plane: Plane
    """One that a ball must cross to touch it, on the side from which balls mostly come."""
    vx = vy = vz = 0.0  # so that a ball's approach to it is worked out as to another ball
    is_on_course = True


def plane_at(x: float, y: float, z: float, gap: float, normal: Normal) -> Plane:
    """A plane that parts a ball from a convex surface, given their gap with the ball there."""
    nx, ny, nz = normal
    return nx, ny, nz, nx * x + ny * y + nz * z - gap + _DOUBT


def _seen_from(table: TableSpec, solid: Solid) -> Centre:
    """The middle of the hole that a piece borders, or else a place above the table."""
    if solid.part is Part.CUSHION:
        return 0.0, 0.0, table.balls.radius
    corners = (
        table.pocket_near(corner.plan, table.hole_radius + 0.001) for corner in solid.rings[0]
    )
    pocket = next(filter(None, corners), None)
    return (*table.holes[pocket], -table.balls.radius) if pocket else (0.0, 0.0, 0.3)


class StaticColliders:
    """Gaps are measured with the table's largest ball, and corrected for a smaller one."""

    def __init__(self, engine: Engine, layout: Layout) -> None:
        self.table = table = layout.table
        self._radius, self.diameter = table.balls.radius, table.balls.diameter
        self.open_x, self.open_y = (half - self._radius for half in table.half_size)
        """A ball on the cloth whose centre is within these touches none."""
        self._engine = engine
        self._client, self._sphere = engine.client, engine.sphere(self._radius)
        self._met_rolling: list[tuple[Surface, float, float, float, float]] = []
        self._met_flying: dict[int, Surface] = {}
        self.cushions: dict[str, Surface] = {}
        self.queries = 0
        """How many gaps have been measured."""
        self._add_bed()
        for solid in (*table_solids(table), *layout.solids):
            self._add_solid(solid)
        for pocket, hole in table.holes.items():
            self._add_zones(pocket, hole)
        pybullet.stepSimulation(self._client)  # the first step is slow, so spend it before play
        for body_id in self._met_flying:  # or every step would look at each again
            engine.sleep(body_id)

    def surfaces_along(
        self, start: Centre, end: Centre, margin: float, on_cloth: bool
    ) -> list[Surface]:
        """What a ball might touch while it keeps within `margin` of the line between two places."""
        (x0, y0, z0), (x1, y1, z1), span = start, end, self._radius + margin
        x0, x1 = (x0 - span, x1 + span) if x0 < x1 else (x1 - span, x0 + span)
        y0, y1 = (y0 - span, y1 + span) if y0 < y1 else (y1 - span, y0 + span)
        if on_cloth:  # a dozen boxes are quicker to look through than PyBullet's two hundred
            return [
                surface
                for surface, west, east, south, north in self._met_rolling
                if y0 < north and south < y1 and x0 < east and west < x1
            ]
        z0, z1 = (z0 - span, z1 + span) if z0 < z1 else (z1 - span, z0 + span)
        found = pybullet.getOverlappingObjects((x0, y0, z0), (x1, y1, z1), self._client)
        met = self._met_flying
        return [met[body_id] for body_id, _ in sorted(found or ()) if body_id in met]

    def gap(
        self, surface: Surface, radius: float, x: float, y: float, z: float
    ) -> tuple[float, Normal]:
        """How far a ball there would be from a surface, and the normal toward the ball."""
        if radius == self._radius or isinstance(surface.kind, Zone):  # a zone goes by the centre
            return self._gap(surface.id, x, y, z)
        gap, normal = self._gap(surface.id, x, y, z)
        return gap + self._radius - radius, normal

    def _gap(self, body_id: int, x: float, y: float, z: float) -> tuple[float, Normal]:
        self.queries += 1
        nearest = pybullet.getClosestPoints(
            -1, body_id, 100.0, -1, -1, self._sphere, -1, (x, y, z), NOUGHT, UPRIGHT, UPRIGHT,
            self._client,
        )[0]  # fmt: skip
        return nearest[8] + _GRAZE, nearest[7]

    def _add_bed(self) -> None:
        """One unbroken plane under the rolling balls, since a seam would deflect them."""
        self._engine.add_fixed(
            self._engine.add_shape(pybullet.GEOM_PLANE),
            Vec3(0.0, 0.0, SLOP),
            stops=CollisionGroup.ROLLING,
        )

    def _add_solid(self, solid: Solid) -> None:
        shape = self._engine.add_shape(pybullet.GEOM_MESH, vertices=_vertices(solid))
        is_cushion = solid.part is Part.CUSHION
        body_id = self._engine.add_fixed(
            shape, ZERO, CollisionGroup.FLYING | (CollisionGroup.ROLLING if is_cushion else 0)
        )
        # By default a hull is swollen by 1 mm.
        pybullet.changeDynamics(body_id, -1, collisionMargin=0.0, physicsClientId=self._client)
        self._met_flying[body_id] = surface = self._surface(
            body_id, solid.part, solid.name, _seen_from(self.table, solid)
        )
        if is_cushion:
            self.cushions[solid.name] = surface
            self._meet_rolling(surface)

    def _add_zones(self, pocket: Pocket, hole: Point) -> None:
        table, radius = self.table, self._radius
        post = self._engine.add_shape(
            pybullet.GEOM_CAPSULE, radius=table.hole_radius - radius, height=0.1
        )
        lip = self._engine.add_fixed(post, Vec3(*hole, radius), stops=CollisionGroup.NONE)
        self._meet_rolling(self._surface(lip, Zone.LIP, pocket.value, (0.0, 0.0, radius)))

        top, bottom = -SINK_DEPTH - radius, -table.pocket_depth
        well = self._engine.add_shape(
            pybullet.GEOM_CYLINDER, radius=table.hole_radius, height=top - bottom
        )
        trigger = self._engine.add_fixed(
            well, Vec3(*hole, (top + bottom) / 2), stops=CollisionGroup.NONE
        )
        self._met_flying[trigger] = self._surface(trigger, Zone.TRIGGER, pocket.value, (*hole, 0.0))

    def _surface(self, body_id: int, kind: Part | Zone, name: str, seen_from: Centre) -> Surface:
        gap, normal = self._gap(body_id, *seen_from)
        return Surface(body_id, kind, name, plane_at(*seen_from, gap, normal))

    def _meet_rolling(self, surface: Surface) -> None:
        (west, south, _), (east, north, _) = pybullet.getAABB(surface.id, -1, self._client)
        self._met_rolling.append((surface, west - SLOP, east + SLOP, south - SLOP, north + SLOP))


@cache
def _vertices(solid: Solid) -> tuple[Vec3, ...]:
    """Cached, since PyBullet 3.2.7 never frees the vertices that it is given."""
    return tuple(solid.corners)
