"""What a player is shown while playing: the strip, the news, and the fouls that the guide marks."""

import random
from pathlib import Path

import pytest

from billiards_vr.model.balls import Ball
from billiards_vr.model.frames import Command
from billiards_vr.model.moves import Declaration, StrikeMove
from billiards_vr.model.pockets import Pocket
from billiards_vr.model.rulings import Foul
from billiards_vr.model.space import Vec3
from billiards_vr.player.markers import MarkerKind
from billiards_vr.ui.headlines import Tone
from billiards_vr.ui.hud import HudText
from tests.acceptance import desk_cue
from tests.acceptance.desk_cue import hud
from tests.support.nine_foot import HOLES
from tests.support.player import Player
from tests.support.wearer import RIGHT, Wearer

BALLS = "[balls]\ncue = [0, 0.1]\n3 = [0, 0.45]\n8 = [1, 0]\n9 = [-0.5, -0.3]\n"
SOLIDS = 'rules = "eight-ball"\ngroup = "solids"\nplayers = ["Ann", "Bob"]\n' + BALLS
NINE_BALL = 'rules = "nine-ball"\n' + BALLS
AT_THE_EIGHT = 354.3


def aiming(scene, aim=90, **settings):
    return desk_cue.aiming(scene, aim, seconds=0.6, **settings)


def crossed_out(player):
    return [m.centre.plan for m in player.game.state.markers if m.kind is MarkerKind.FOUL]


def test_the_first_minute_has_only_the_crosshair_and_the_hints():
    player = Player()
    player.wait(0.1)
    assert hud(player) == HudText(hud(player).hint, has_crosshair=True)


def test_the_strip_and_the_news_stay_away_while_the_board_is_in_view():
    player = Player(SOLIDS + "[[moves]]\nstrike = { aim = 180, speed = 0.3 }")
    player.wait_until(lambda: player.game.notice.startswith("Foul"))
    assert (hud(player).strip, hud(player).headline) == (None, None)
    player.look_at((-3.0, -1.0, 0.0))
    assert [side.caption for side in hud(player).strip.sides] == ["", "Ball in hand"]
    assert hud(player).headline.tone is Tone.FOUL


def test_the_strip_follows_a_rack_to_its_end():
    player = aiming(SOLIDS.replace("8 = [1, 0]", "8 = [0.3, -0.3]"))

    def balls():
        return [[ball for ball in side.balls if ball] for side in hud(player).strip.sides]

    assert (balls(), hud(player).strip.on) == ([["3"], ["9"]], ("3",))
    player.frame(tip=(0, -3))
    player.shoot()
    assert (balls(), hud(player).headline.balls) == ([["8"], ["9"]], ("3",))


def test_a_won_rack_is_headlined_and_counted():
    player = aiming(SOLIDS.replace("3 = [0, 0.45]\n8 = [1, 0]", "8 = [0, 0.45]"))
    player.frame(tip=(0, -3))
    player.shoot()
    headline, (ann, bob) = hud(player).headline, hud(player).strip.sides
    assert (headline.words, headline.tone) == ("Ann wins the rack", Tone.WIN)
    assert (ann.caption, ann.racks, bob.racks) == ("Winner", 1, 0)


@pytest.mark.parametrize(
    ("unit", "speed"), [("off", None), ("m/s", "2.00 m/s"), ("mph", "4.47 mph")]
)
def test_exact_figures_are_shown_only_to_those_who_ask(unit, speed):
    player = aiming(SOLIDS)
    player.press("Settings", "Off" if unit == "off" else unit, row="Exact figures")
    while player.game.menu.page:
        player.key(Command.MENU)
    assert dict(hud(player).stroke.figures).get("Speed") == speed


@pytest.mark.parametrize(
    ("scene", "guide", "is_marked"),
    [
        (SOLIDS, "ghost-ball", True),
        (NINE_BALL, "full-paths", True),
        (SOLIDS, "off", False),
        (BALLS, "ghost-ball", False),
    ],
)
def test_an_illegal_first_ball_is_crossed_out(scene, guide, is_marked):
    player = aiming(scene, AT_THE_EIGHT, guide=guide)
    assert (pytest.approx((1, 0), abs=1e-4) in crossed_out(player)) == is_marked
    assert (hud(player).warning == "Hitting the 8 first would be a foul.") == is_marked


def test_a_push_out_may_hit_any_ball():
    player = aiming(NINE_BALL + "[state]\nmay_push_out = true", AT_THE_EIGHT)
    assert player.game.state.cue.fouls.wrong_ball is Ball(8)
    player.game.player.cue.calling.choose(Declaration.PUSH_OUT)
    player.frame()
    assert player.game.state.cue.fouls.wrong_ball is None


def test_a_scratch_is_crossed_out_until_the_stroke_would_avoid_it():
    player = aiming(SOLIDS)
    player.frame(tip=(0, 4))
    player.wait(0.5)
    assert crossed_out(player) == [HOLES[Pocket.SIDE_LEFT]]
    player.frame(tip=(0, -7))
    player.wait(0.5)
    assert (crossed_out(player), hud(player).warning) == ([], "")


def test_the_guide_marks_a_foul_just_when_the_referee_calls_it():
    rng, seen = random.Random(3), set()
    for aim in (90, 270, 218, AT_THE_EIGHT, *(rng.uniform(0, 360) for _ in range(4))):
        player = aiming(SOLIDS, aim)
        player.frame(tip=(0, rng.randint(0, 3)))
        player.wait(1.0)
        wrong_ball, scratch = player.game.state.cue.fouls
        player.shoot()
        foul = player.game.match.state.ruling.foul
        called = foul if foul in (Foul.SCRATCH, Foul.WRONG_BALL) else None
        assert called is (Foul.SCRATCH if scratch else Foul.WRONG_BALL if wrong_ball else None), aim
        seen.add(called)
    assert len(seen) == 3


def test_in_an_unsteady_hand_a_distant_scratch_is_marked_and_stays_marked():
    wearer, rng = Wearer("[balls]\ncue = [0, -0.3]\n3 = [0, 0]"), random.Random(1)
    wearer.squeeze(RIGHT)
    wearer.line_up(StrikeMove(90, 2.0, top=0.3, elevation=8))
    hand, marks, aims = wearer.hands[RIGHT].pose, [], set()
    for _ in range(120):
        tremor = Vec3(*(rng.gauss(0, 0.002) for _ in range(3)))
        wearer.set(RIGHT, pose=hand._replace(position=hand.position + tremor))
        aims.add(wearer.game.player.cue.address.aim)
        marks.append(crossed_out(wearer))
    assert len(aims) > 40
    assert marks[30:] == [[HOLES[Pocket.SIDE_LEFT]]] * 90


def test_a_ball_in_hand_has_its_line_and_no_halo():
    player = aiming(SOLIDS + '[state]\nball_in_hand = "anywhere"')
    for _ in range(20):
        player.frame(is_sliding=True)
    state = player.game.state
    assert (state.glowing, bool(state.cue.guide_lines)) == (set(), True)


def test_a_ball_that_is_carried_under_house_rules_still_glows():
    player = Player(BALLS).walk_to_the_table()
    player.grab("cue")
    assert player.game.state.glowing == {"cue"}


def test_a_drills_board_shows_it_as_it_is_set_up_even_after_the_shot():
    drill = (Path(__file__).parents[2] / "scenes/drills/02-follow.toml").read_text("utf-8")
    player = Player(drill)
    player.key(Command.CUE)
    start = dict(player.game.match.state.places)
    player.shoot()
    board = player.game.state.board
    assert (board.lines[0], list(board.drill.goal.sunk)) == ("Follow", ["2"])
    assert {ball: pytest.approx(at, abs=1e-4) for ball, at in start.items()} == board.drill.places
