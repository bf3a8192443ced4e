"""The built room, held to the physics and the layout that it was built from."""

from itertools import pairwise

import numpy as np
import pytest

from billiards_vr.model import polygons
from billiards_vr.model.dimensions import FLOOR, HOLE_RADIUS, POCKET_DEPTH, RAIL_HEIGHT
from billiards_vr.model.pockets import Pocket
from billiards_vr.model.solids import BED, FOOTPRINT, Part, table_solids
from billiards_vr.resources import resource
from billiards_vr.storage.layout import bar_layout
from billiards_vr.view.materials import ROOM_FOLDER

LAYOUT = bar_layout()
MILLIMETRE = 1e-3

with np.load(resource(ROOM_FOLDER) / "meshes.npz") as file:
    BATCHES = [name.removesuffix(" corners") for name in file if name.endswith(" corners")]
    CORNERS = np.concatenate([file[f"{name} corners"] for name in BATCHES]).astype(float)
    TRIANGLES = np.concatenate(
        [file[f"{name} corners"][file[f"{name} triangles"], :3] for name in BATCHES]
    ).astype(float)
POINTS = CORNERS[:, :3]


def faces(solid):
    """Its top and sides: each one's corners and outward normal."""
    rings = np.array(solid.rings)
    sides = [
        np.array((low[i - 1], low[i], high[i], high[i - 1]))
        for low, high in pairwise(rings)
        for i in range(len(low))
    ]
    for face in (rings[-1], rings[0][::-1], *sides):
        normal = np.cross(face, np.roll(face, -1, 0)).sum(0)
        if np.linalg.norm(normal) > 1e-10:
            yield face, normal / np.linalg.norm(normal)


def depth_in_the_table(points):
    """Negative outside every solid."""
    depths = [
        np.min([(face[0] - points) @ normal for face, normal in faces(solid)], axis=0)
        for solid in table_solids()
    ]
    return np.max(depths, axis=0)


def is_in_a_pocket(points, reach):
    return np.min([np.hypot(*(points[:, :2] - p.centre).T) for p in Pocket], axis=0) < reach


def distance_to(triangles, place):
    starts = triangles - place
    edges = np.roll(starts, -1, 1) - starts
    shares = np.clip(-(starts * edges).sum(2) / (edges * edges).sum(2), 0, 1)
    to_an_edge = np.linalg.norm(starts + shares[..., None] * edges, axis=2).min(1)
    normals = np.cross(edges[:, 0], edges[:, 1])
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    is_over = ((np.cross(starts, edges) * normals[:, None]).sum(2) >= 0).all(1)
    return np.where(is_over, np.abs((starts[:, 0] * normals).sum(1)), to_an_edge).min(initial=1)


@pytest.mark.parametrize(
    ("part", "each", "least"), [(Part.CUSHION, 40, 1200), (Part.SLATE, 2, 200), (Part.RAIL, 2, 200)]
)
def test_what_a_ball_can_hit_is_drawn_within_a_millimetre(part, each, least):
    rng, rows = np.random.default_rng(1), []
    for solid in (solid for solid in table_solids() if solid.part is part):
        for face, normal in faces(solid):
            rows += [(*w @ face, *normal) for w in rng.dirichlet([0.6] * len(face), each)]
    places, normals = np.hsplit(np.array(rows), 2)
    is_bare = depth_in_the_table(places + 1e-5 * normals) < -1e-6
    if part is Part.RAIL:  # its outer edge is rounded, and no shot reaches that
        is_bare &= is_in_a_pocket(places, HOLE_RADIUS + 0.02)
    assert is_bare.sum() > least

    low, high = TRIANGLES.min(1) - 0.005, TRIANGLES.max(1) + 0.005
    on_the_table = (low < (1.5, 0.9, 0.1)).all(1) & (high > (-1.5, -0.9, -0.2)).all(1)
    table, low, high = TRIANGLES[on_the_table], low[on_the_table], high[on_the_table]
    for place in places[is_bare]:
        near = table[((low < place) & (place < high)).all(1)]
        assert distance_to(near, place) <= MILLIMETRE, place


def test_nothing_is_drawn_where_a_ball_can_be():
    points = np.vstack((POINTS, TRIANGLES.mean(1)))
    points = points[(points[:, 2] > -POCKET_DEPTH) & (points[:, 2] < RAIL_HEIGHT + 0.5)]
    is_over_the_bed = (np.abs(points[:, :2]) < BED[2]).all(1)
    points = points[is_over_the_bed | is_in_a_pocket(points, HOLE_RADIUS)]
    assert len(points) > 2000
    assert depth_in_the_table(points).min() >= -MILLIMETRE


def test_nothing_is_drawn_where_the_player_can_walk():
    room, (x, y, z) = LAYOUT.room, POINTS.T
    from_a_wall = np.min((x - room.x[0], room.x[1] - x, y - room.y[0], room.y[1] - y), axis=0)
    places = np.unique(
        POINTS[(from_a_wall > 0.12) & (z > FLOOR + 0.02) & (z < FLOOR + 1.85), :2].round(2), axis=0
    )
    outlines = [FOOTPRINT, *(thing.footprint for thing in LAYOUT.furniture)]
    for place in places.tolist():
        near = (o for o in outlines if not polygons.is_beyond(o, place, 0.07))
        assert any(polygons.distance(outline, place) < 0.07 for outline in near), place


@pytest.mark.parametrize("thing", LAYOUT.furniture, ids=lambda thing: thing.kind)
def test_each_piece_of_furniture_fills_the_box_that_stops_the_player(thing):
    turn = thing.pose.heading
    axes = np.array(((np.cos(turn), -np.sin(turn), 0), (np.sin(turn), np.cos(turn), 0), (0, 0, 1)))
    shares = (POINTS - thing.pose.position) @ axes / thing.size - (0, 0, 0.5)
    inside = shares[(np.abs(shares) < 0.52).all(1)]
    assert np.ptp(inside, axis=0).min() > 0.65


def test_every_corner_has_a_direction_and_a_place_in_the_lightmap():
    assert np.isfinite(CORNERS).all()
    assert ((CORNERS[:, 12:] >= 0) & (CORNERS[:, 12:] <= 1)).all()
    lengths = np.linalg.norm(CORNERS[:, 3:6], axis=1)
    assert np.isclose(lengths, 1, atol=1e-3).mean() > 0.995  # but for some that no triangle uses


def test_the_assets_are_under_forty_megabytes():
    assert sum(path.stat().st_size for path in resource("assets").rglob("*")) < 40e6
