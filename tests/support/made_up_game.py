"""A made-up game on made-up tables: 22 balls of two sizes, a cue ball for each side, and points."""

from dataclasses import replace

from billiards_vr.model.balls import Ball, BallSet, BallSpec
from billiards_vr.model.equipment import NINE_FOOT
from billiards_vr.model.events import EventKind
from billiards_vr.model.rulings import Ruling
from billiards_vr.model.table import Pockets
from billiards_vr.model.turns import Turn, with_count
from billiards_vr.rules.protocol import Rules

WHITE, YELLOW, RED = Ball("white"), Ball("yellow"), Ball("red-1")
BALLS = BallSet(
    (
        BallSpec(WHITE, "#ffffff", radius=0.024, mass=0.10),
        BallSpec(YELLOW, "#ffff00", radius=0.024, mass=0.10),
        *(BallSpec(Ball(f"red-{n}"), "#ff0000", radius=0.028, mass=0.16) for n in range(1, 21)),
    ),
    cue_balls=(WHITE, YELLOW),
)
CORNER, SIDE = (
    replace(pocket, jaw=replace(pocket.jaw, radius=0.04))
    for pocket in (NINE_FOOT.pockets.corner, NINE_FOOT.pockets.side)
)
CURVED = replace(
    NINE_FOOT,
    name="curved",
    length=3.0,
    width=1.5,
    nose_height=0.032,
    balls=BALLS,
    pockets=Pockets(corner=CORNER, side=SIDE),
)
POCKETLESS = replace(CURVED, name="pocketless", pockets=None)


class Touches(Rules):
    """A point for each ball that the cue ball touches. Turns alternate."""

    name = title = summary = goal = "touches"
    table, sides, turn_fields, game_ball = POCKETLESS, 2, ("points",), None

    def cue_ball(self, table, turn):
        return table.balls.cue_balls[turn.player - 1]

    def rack(self, table, rng):
        reds = enumerate(table.balls.object_balls)
        places = {ball: (0.3 + 0.1 * (n // 5), 0.1 * (n % 5) - 0.2) for n, ball in reds}
        return places | {WHITE: (-0.7, 0.1), YELLOW: (-0.7, -0.1)}

    def first_turn(self, is_break, has_cue_ball):
        return Turn()

    def next_rack(self, turn):
        return Turn()

    def targets(self, table, turn, balls):
        return [ball for ball in table.balls.object_balls if ball in balls]

    def refusal(self, table, turn, move):
        return None

    def judge_shot(self, turn, shot):
        pairs = [(e.ball, e.other) for e in shot.events if e.kind is EventKind.BALL]
        touched = {ball for pair in pairs if shot.cue_ball in pair for ball in pair}
        points = turn.points[turn.player - 1] + len(touched - {shot.cue_ball})
        return Ruling(replace(turn, points=with_count(turn.points, turn.player, points)).passed())
