"""Setting a match up, and what follows it: the result card and the coach's review."""

import random
import re

import pytest

from billiards_vr import Choose, Position, SceneError, Strike, computer
from billiards_vr.model.frames import Command
from billiards_vr.model.options import Options
from billiards_vr.storage.scenes.reading import parse_scene
from billiards_vr.storage.scenes.writing import scene_text
from billiards_vr.ui.key_hints import key_hints
from tests.support.matches import at_the_card, words
from tests.support.player import Player
from tests.support.wearer import Wearer
from tests.support.workers import doom_new_workers, eventually, think

NAMES = 'players = ["Ann", "Bob"]\n'
LAST_BALL = """rules = "nine-ball"
players = ["Ann", "Bob"]
balls = { cue = [0, 0.2], 9 = [0, 0.45] }
"""


def won(more=""):
    player = Player(LAST_BALL + more)
    player.key(Command.CUE)
    player.frame(tip=(0, -4))
    player.shoot()
    return player


def reviewed(player):
    def is_done():
        player.frame()
        last = player.game.bar.state.last_match
        return last.trouble or last.gone_over == last.shots

    eventually(is_done)
    player.frame()


def test_the_options_reach_the_match_and_its_save():
    player = Player()
    player.press("New game", "Eight-ball", "Options", "Theirs", "The winner's", "Fast", "Back")
    player.press("Bar rules", "Wins", "Only the 8", "Behind the line", "Loses", "Back", "Start")
    scene = parse_scene(scene_text(player.game.match.snapshot()), "saved")
    assert scene.rules.options == Options(
        winner_breaks=True,
        eight_on_the_break_wins=True,
        call_only_the_eight=True,
        behind_the_line=True,
        scratch_on_the_eight_loses=True,
    )
    assert (scene.turn.player, scene.turn.is_break) == (2, True)
    assert scene.parameters.rolling_friction == 0.007
    assert player.game.bar.table.autosave.scorer.sheet.assists == ()


def test_with_no_assists_there_is_no_guide_and_no_coach():
    player = Player()
    player.press("New game", "Nine-ball", "Options", "Off", "Back", "Start")
    player.key(Command.COACH)
    player.wait(0.5)
    assert player.game.notice == "This match is played without the coach."
    assert (bool(player.game.player.cue.address), player.game.state.cue.guide_lines) == (True, None)
    guide = player.game.player.settings.guide
    player.key(Command.GUIDE)
    assert player.game.notice == "This match is played without the aim guide."
    assert player.game.player.settings.guide is guide
    player.shoot()  # at the break, the hint for the rules stands in the coach's place
    player.wait_until(lambda: "Mouse: aim" in key_hints(player.game.client))
    assert "F: coach" not in key_hints(player.game.client)


def test_a_lag_against_the_computer_leads_to_a_full_rack_and_can_be_saved_half_way():
    player = Player(plays_the_computer=True, level="expert", first_break="lag")
    player.press("New game", "Eight-ball", "Start")
    match = player.game.match
    assert set(match.state.places) == {"cue"}
    player.frame(power=-8)
    player.shoot()
    assert "from the head cushion" in player.game.notice
    assert parse_scene(scene_text(match.snapshot()), "saved").turn == match.state.turn
    think(player)
    player.wait_until(lambda: match.state.turn.is_break, at_most=60)
    player.game.bar.close()
    assert (len(match.state.places), "wins the lag" in player.game.notice) == (16, True)


def test_the_better_level_mostly_wins_the_lag_on_any_cloth():
    rng, wins = random.Random(1), 0
    for seed in range(20):
        physics = {"rolling_friction": rng.choice((0.007, 0.01, 0.014))}
        position = Position(rules="nine-ball", seed=seed, state={"lag": True}, physics=physics)
        while len(position.balls) == 1:
            level = ("expert", "beginner")[position.verdict.next - 1]
            position = position.play(computer(level)(position)).after
        wins += position.verdict.next == 1
    assert wins >= 13


def test_a_lag_among_balls_is_refused():
    with pytest.raises(SceneError, match="lag: comes before the break"):
        parse_scene(LAST_BALL + "state = { lag = true }", "test")


def test_a_concession_ends_the_whole_race():
    player = Player(LAST_BALL + "race = 5")
    player.press("This game", "Concede", "Yes")
    at_the_card(player)
    assert player.game.menu.panel.title == "Bob wins the match"
    assert player.game.bar.table.autosave.scorer.result().ending == "conceded"
    after = Position.from_toml(LAST_BALL + "race = 5").play(Choose("concede")).after
    with pytest.raises(SceneError, match="the rack is over"):
        Position.from_toml(after.to_toml()).play(Strike(0, 1))


@pytest.mark.parametrize(
    ("scene", "prize"),
    [
        (LAST_BALL, "rack"),
        (LAST_BALL + "race = 2", "match"),
        (NAMES + 'rules = "snooker"', "frame"),
    ],
)
def test_the_question_the_board_and_the_card_name_the_same_prize(scene, prize):
    player = Player(scene)
    player.press("This game", "Concede")
    assert f"Ann will lose the {prize}." in words(player)
    player.press("Yes")
    at_the_card(player)
    assert player.game.state.board.lines[0] == f"Bob wins the {prize}"
    assert player.game.menu.panel.title == f"Bob wins the {prize}"


def test_the_card_has_each_sides_figures_and_holds_the_countdown():
    player = at_the_card(won())
    assert player.game.menu.panel.title == "Ann wins the rack"
    assert words(player)[2:10] == [
        *("Ann", "Bob", "Pots", "1 in 1 shot", "0 in 0 shots", "Best run", "1", "0")
    ]
    player.wait(12)
    assert player.game.match.state.is_over
    player.press("Rematch")
    player.game.bar.close()
    match = player.game.match.state
    assert (match.turn.player, match.turn.is_break, len(match.places)) == (2, True, 10)


def test_the_next_opponent_is_a_level_up_and_leaving_gives_house_rules():
    player = at_the_card(won('opponent = "casual"'))
    player.press("Next opponent: Strong")
    assert player.game.match.scene.names == ("Ann", "Strong")
    player.press("This game", "The last match", "House rules")
    player.game.bar.close()
    assert player.game.match.scene.rules.name == "house"


@pytest.mark.parametrize("scene", ["race = 2", "[[moves]]\nchoose = 'concede'", None])
def test_no_card_follows_one_rack_of_a_race_a_scenes_own_moves_or_house_rules(scene):
    player = won(scene) if scene == "race = 2" else Player(LAST_BALL + scene if scene else "")
    if not scene:
        player.walk_to_the_table().sink(8)
    player.wait(1)
    assert player.game.match.state.turn.is_won
    player.wait(10)
    assert (player.game.menu.page, player.game.match.state.turn.is_won) == (None, False)


def test_the_card_opens_in_a_headset_too():
    wearer = Wearer(LAST_BALL)
    wearer.press("This game", "Concede", "Yes")
    wearer.wait(3)
    wearer.press("Rematch")
    assert wearer.game.match.state.turn.is_break


def after_a_blunder():
    player = Player(LAST_BALL)
    player.key(Command.CUE)
    player.frame(nudges=1000, power=-14)
    player.shoot()
    player.press("This game", "Concede", "Yes")
    return at_the_card(player)


def test_the_review_shows_a_blunder_beside_the_coachs_shot_and_one_press_sets_it_up():
    player = after_a_blunder()
    player.press("The coach's review")
    reviewed(player)
    played, _, advised, _ = words(player)
    assert re.fullmatch("Ann, shot 1.*: under 5% to pot", played)
    assert re.fullmatch("Coach: the 9 in .*, over 95% to pot", advised)
    player.press("Try it again")
    state = player.game.bar.state
    assert dict(state.match.places) == {"cue": (0, 0.2), "9": (0, 0.45)}
    assert state.coach.played["9"][-1].plan == pytest.approx(state.last_match.end.places["9"])
    player.key(Command.COACH)
    player.shoot()
    player.game.bar.close()
    assert "9" not in player.game.match.state.in_play


def test_a_shot_that_won_is_not_blamed():
    player = at_the_card(won())
    player.press("The coach's review")
    reviewed(player)
    player.game.bar.close()
    assert words(player)[0] == "The coach would not have played any shot much better."


def test_a_review_that_fails_says_why_and_goes_on_when_it_is_opened_again(monkeypatch):
    with monkeypatch.context() as broken:
        doom_new_workers(broken)
        player = after_a_blunder()
        player.press("The coach's review")
        reviewed(player)
    assert words(player)[0] == "The coach cannot think: its process stopped 3 times."
    player.press("Back", "The coach's review")
    reviewed(player)
    player.game.bar.close()
    assert "Try it again" in words(player)
