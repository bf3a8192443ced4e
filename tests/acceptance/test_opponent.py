"""Against the computer, and with the coach, as they are met in the bar."""

import math
from contextlib import closing
from dataclasses import replace
from itertools import pairwise

import pytest

from billiards_vr import SceneError, simulate_text
from billiards_vr.api.score import verdict_of
from billiards_vr.model.balls import Ball
from billiards_vr.model.frames import Command
from billiards_vr.model.moves import ChooseMove, Declaration, PlaceMove, Pot, StrikeMove
from billiards_vr.model.pockets import Pocket
from billiards_vr.model.stick import DOME_RADIUS
from billiards_vr.opponent.planner_process import PlannerProcess
from billiards_vr.player.markers import MarkerKind
from billiards_vr.storage.saves import SaveStore
from billiards_vr.storage.scenes.reading import parse_scene
from billiards_vr.storage.scenes.writing import scene_text
from billiards_vr.storage.settings.values import Skill
from billiards_vr.ui.hud import hud_text
from billiards_vr.ui.strip import strip_for
from tests.support.arcade import HeadsetPlayer
from tests.support.matches import AN_EASY_POT, COMPUTERS_TURN, MY_TURN
from tests.support.nine_foot import BALL_RADIUS, HOLES
from tests.support.player import Player
from tests.support.seeing import covers, stand
from tests.support.wearer import RIGHT, Wearer
from tests.support.workers import doom_new_workers, kill, think


@pytest.fixture(scope="module", autouse=True)
def one_worker_for_all():
    """Each takes most of a second to start."""
    with closing(PlannerProcess()) as planner, pytest.MonkeyPatch.context() as patch:
        patch.setattr("billiards_vr.bar.table_session.PlannerProcess", lambda: planner)
        yield


def watch_a_move(player):
    match = player.game.match
    ruling = match.state.ruling
    think(player)
    for _ in range(3000):
        player.frame()
        yield
        if match.state.ruling is not ruling:
            return
    pytest.fail("the computer made no move")


def moves(player):
    return [timed.move for timed in player.game.match.history.scene.moves]


def test_its_cue_lines_up_feathers_and_strikes_after_it_has_called():
    player = Player(COMPUTERS_TURN)
    game, gaps, told = player.game, [], set()
    player.frame()
    state = game.bar.state
    assert strip_for(state.match, state.computer.is_thinking).sides[1].caption == "Thinking"
    for _ in watch_a_move(player):
        if game.bar.state.computer.cue and not player.strokes:
            gaps.append(
                math.dist(game.bar.state.computer.cue.position, player.ball("cue"))
                - (BALL_RADIUS + DOME_RADIUS)
            )
            assert hud_text(game.client).status == ""  # which would say the call again
            told.add((game.notice, tuple(marker.kind for marker in game.state.markers)))
    assert told == {("Casual plays the 3 in the far side pocket.", (MarkerKind.CALLED,) * 2)}
    nearing = [after < before for before, after in pairwise(gaps) if abs(after - before) > 1e-9]
    assert sum(was != now for was, now in pairwise(nearing)) == 4  # a feather and a backswing
    assert (min(gaps) > 0, gaps[-1] < 0.05, 2 < len(gaps) / 60 < 4) == (True, True, True)
    assert game.notice == "The 3 went down. Casual is on the 8."


def test_it_carries_a_ball_in_hand_to_its_place_and_the_game_exports_whole():
    player = Player(COMPUTERS_TURN + 'ball_in_hand = "anywhere"')
    way = [player.ball("cue") for _ in watch_a_move(player) if not player.strokes]
    assert [type(move) for move in moves(player)] == [PlaceMove, StrikeMove]
    assert way[-1].plan == moves(player)[0].at
    assert max(math.dist(*step) for step in pairwise(way)) < 0.08
    report = simulate_text(scene_text(player.game.match.history.scene))
    assert report.moves[-1].verdict == verdict_of(player.game.match.state)


def test_it_answers_the_referee_itself_and_says_so():
    player = Player(COMPUTERS_TURN + 'choices = ["play-on", "rerack"]')
    seen = {(player.game.notice, player.game.menu.page) for _ in watch_a_move(player)}
    assert ("Casual plays from here.", None) in seen
    assert (moves(player), {page for _, page in seen}) == ([ChooseMove("play-on")], {None})


def test_the_player_can_do_nothing_to_the_table_on_its_turn():
    player = Player(COMPUTERS_TURN + 'ball_in_hand = "anywhere"')
    player.key(Command.CUE)
    for command in (Command.SHOOT, Command.CANCEL, Command.COACH):
        player.game.client.line.show("")
        player.key(command)
        assert player.game.notice == "Wait for your turn."
    player.frame(mouse=(50.0, 0.0), is_sliding=True)
    player.key(Command.UNDO)
    assert (moves(player), player.game.notice) == ([], "The referee allows no undo in eight-ball.")
    list(watch_a_move(player))
    assert len(player.strokes) == 1

    wearer = Wearer(COMPUTERS_TURN + 'ball_in_hand = "anywhere"')
    wearer.reach(RIGHT, wearer.ball("cue"))
    wearer.set(RIGHT, trigger=1.0)
    assert (wearer.held, wearer.game.notice) == (set(), "Wait for your turn.")


def test_it_waits_while_the_menu_is_open_and_a_new_game_drops_its_shot():
    player = Player(COMPUTERS_TURN)
    player.key(Command.MENU)
    player.key(Command.MENU)
    think(player)
    player.wait_until(lambda: player.game.bar.state.computer.cue)
    player.key(Command.MENU)
    player.wait(5.0)
    assert (player.game.bar.state.computer.cue is not None, player.strokes) == (True, [])
    player.press("New game", "Practice")
    player.wait(5.0)
    assert (player.game.bar.state.computer.cue, moves(player)) == (None, [])


def test_a_stalemate_cancels_its_search():
    player = Player(COMPUTERS_TURN)
    player.frame()
    assert player.game.bar.state.computer.is_thinking
    player.game.player.ask(ChooseMove("stalemate"))
    think(player)
    player.wait(6.0)
    assert (moves(player), verdict_of(player.game.match.state).next) == (
        [ChooseMove("stalemate")],
        1,
    )


def test_a_worker_that_is_killed_in_mid_search_changes_nothing():
    undisturbed, player = Player(COMPUTERS_TURN), Player(COMPUTERS_TURN)
    list(watch_a_move(undisturbed))
    player.frame()
    kill(player.game.bar.table.planner)
    list(watch_a_move(player))
    assert moves(player) == moves(undisturbed)


def test_with_no_worker_to_be_had_it_says_so_and_tries_again(monkeypatch):
    player = Player(COMPUTERS_TURN)
    with monkeypatch.context() as broken:
        doom_new_workers(broken)
        if player.game.bar.table.planner.worker_id:
            kill(player.game.bar.table.planner)
        think(player)
    assert player.game.notice.startswith("Casual cannot think: its process stopped")
    player.wait(7.1)
    list(watch_a_move(player))
    assert len(player.strokes) == 1


def test_a_headset_shows_no_hints_about_the_cue_in_the_computers_turn():
    wearer = Wearer()
    wearer.press("New game", "Nine-ball", "The computer", "Casual", "Start")
    wearer.wait(1.0)
    assert wearer.game.state.signs.cue_hints
    wearer.game.player.ask(StrikeMove(180, 0.5))
    while not wearer.game.player.link.is_waiting:
        wearer.frame()
    wearer.wait(0.1)
    assert wearer.game.player.cue.is_up
    assert not wearer.game.state.signs.cue_hints


def test_a_headsets_news_keeps_off_the_computers_face():
    wearer, covered, shown = Wearer(COMPUTERS_TURN, learned=list(Skill)), 0, 0
    wearer.frame()
    face = wearer.game.state.bar.computer.figure.head.position
    stand(wearer, (-1.9, 0.0), 0.9, math.degrees(math.atan2(face.y, face.x + 1.9)), -12)
    for _ in watch_a_move(wearer):
        wearer.game.client.report("The 3 went down. Ann is on the 8.")
        state = wearer.game.state
        if news := state.signs.news:
            shown += 1
            covered += covers(news, state.head, [state.bar.computer.figure.head.position])
    assert shown > 100
    assert covered == 0


def test_a_match_chosen_in_a_headset_is_saved_and_resumes_against_the_computer(tmp_path):
    wearer = Wearer(saves=(saves := SaveStore(tmp_path)))
    wearer.press("New game", "Nine-ball", "The computer", "Casual", "Start")
    wearer.game.player.ask(StrikeMove(180, 0.5))
    while not wearer.game.player.link.is_waiting:
        wearer.frame()
    saves.close()
    player = Player(saves=(saves := SaveStore(tmp_path)))
    player.press("Resume a game")
    player.press(player.game.menu.panel.rows[0][0].words)
    assert player.game.notice == "Casual has ball in hand."
    list(watch_a_move(player))
    saves.close()
    assert (player.game.match.scene.opponent, len(player.strokes)) == ("casual", 1)


def test_an_opponent_needs_a_referee():
    with pytest.raises(SceneError, match=r'opponent: plays "eight-ball", .* or .*, not "house"'):
        parse_scene('opponent = "expert"', "test")


def test_the_coach_shows_a_shot_and_one_key_takes_it_up_exactly():
    player = Player(MY_TURN + 'ball_in_hand = "anywhere"')
    game = player.game
    player.frame()
    player.key(Command.COACH)
    assert game.notice == "The coach is looking at the table."
    think(player)
    advice = game.bar.state.coach.advice
    assert game.notice.startswith("Coach: the 3 in the far side pocket. A strong")
    assert advice.chance > 0.9
    assert f"{advice.plan.strike.speed:.1f} m/s" in game.notice
    rings = [
        marker.centre.plan for marker in game.state.markers if marker.kind is MarkerKind.ADVISED
    ]
    assert rings == [(0, 0.5), HOLES[advice.plan.pot.pocket], advice.cue_ends]
    player.key(Command.COACH)
    assert hud_text(game.client).hint.startswith("Space: play the coach's shot")
    player.shoot()
    assert replace(player.strokes[0], call=None) == replace(advice.plan.strike, call=None)
    assert game.notice == "The 3 went down. Player 1 is on the 8."
    assert math.dist(player.ball("cue").plan, advice.cue_ends) < 0.003
    assert game.bar.state.coach.advice is None


def test_in_a_headset_the_menu_asks_the_coach_and_makes_its_call():
    balls = "[balls]\ncue = [-0.9, 0]\n3 = [1.24, 0]\n8 = [1, 0.3]\n11 = [-1.24, -0.1]"
    wearer = Wearer(f'rules = "eight-ball"\ngroup = "solids"\n{balls}')
    wearer.press("Ask the coach")
    think(wearer)
    assert wearer.game.notice.startswith("Coach: a safety. A strong player avoids a foul")
    wearer.press("Call the coach's shot")
    assert wearer.game.player.cue.call is Declaration.SAFETY


def test_the_coachs_words_wait_at_the_table_while_a_screen_is_played():
    wearer = HeadsetPlayer(MY_TURN)
    wearer.press("Ask the coach")
    think(wearer)
    assert wearer.step_up("bowling").game.notice == ""
    wearer.tap("Leave")
    assert wearer.game.notice.startswith("Coach: the 3")


def test_a_call_that_the_aim_does_not_show_is_made_for_the_player():
    calling, balls = (
        Player(MY_TURN).game.player.cue.calling,
        Player(MY_TURN).game.match.state.position,
    )
    bank = Pot(Ball(3), Pocket.SIDE_RIGHT)
    calling.adopt(StrikeMove(98, 2, call=bank), balls)
    assert calling.call(98, balls) == bank


def test_undo_while_the_coach_thinks_drops_its_advice():
    player = Player('rules = "practice"\n' + AN_EASY_POT)
    player.key(Command.CUE)
    player.key(Command.SHOOT)
    player.key(Command.COACH)
    assert player.game.notice == "Wait until every ball lies still."
    player.wait_for_rest()
    player.key(Command.COACH)
    assert player.game.bar.state.coach.is_thinking
    player.key(Command.UNDO)
    assert (player.game.bar.state.coach.is_thinking, player.game.bar.state.coach.advice) == (
        False,
        None,
    )
