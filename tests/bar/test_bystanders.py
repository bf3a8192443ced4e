"""What one person sees stays right while the others in the bar play on."""

from billiards_vr.bar.bar import Bar
from billiards_vr.bar.members import COMPUTER, Guest, Member
from billiards_vr.bar.requests import TakeSeat
from billiards_vr.model.figures import FigureLook
from billiards_vr.model.frames import Command
from billiards_vr.model.moves import StrikeMove
from billiards_vr.model.space import Vec3
from billiards_vr.storage.scenes.reading import parse_scene
from billiards_vr.ui.figures.keyframes import CrowdMember, CrowdUpdate
from billiards_vr.ui.figures.others import Others
from billiards_vr.ui.figures.rows import at_rest
from tests.support.arcade import DeskPlayer
from tests.support.game import Company


def test_a_replay_of_a_newer_shot_lets_go_of_the_ball_that_was_followed_in_the_last():
    company = Company('rules = "practice"\n[balls]\ncue = [-0.3, 0]\n3 = [0, 0]')
    ann, bob = DeskPlayer(game=company.join("Ann")), company.bar.join("Bob")
    player = ann.game.player

    def bob_plays(stroke):
        assert bob.submit(stroke) is None
        while not bob.state.match.is_at_rest:
            ann.frame()

    bob_plays(StrikeMove(0.0, 0.6))
    for command in (Command.REPLAY, Command.SHOOT, Command.COACH, Command.COACH):
        ann.frame(commands=[command])
    assert (player.replay.is_paused, player.replay.followed) == (True, "3")
    bob_plays(StrikeMove(180.0, 0.2))
    ann.frame(commands=[Command.REPLAY])
    ann.frame(commands=[Command.COACH])
    assert player.replay.followed == "cue"


def test_the_computers_tag_bears_its_own_name_when_a_person_has_the_second_side():
    ann, bob, far_off = Member(1, "Ann"), Member(2, "Bob"), Vec3(9.0, 9.0, 1.6)
    scene = parse_scene('rules = "cutthroat"\nopponent = "casual"', "test")
    with Bar(scene, is_online=True) as bar:
        bar.admit(Guest(ann, FigureLook.STUDENT))
        bar.admit(Guest(bob, FigureLook.RACER))
        assert bar.submit(bob, TakeSeat(2)) is None
        others = Others(lambda: (far_off, far_off, None))
        computer = CrowdMember(COMPUTER.number, FigureLook.FARMER, 0, ())
        others.hear(CrowdUpdate(0.0, (computer,), at_rest().tobytes()))
        others.update(0.01, bar.state, frozenset(), frozenset(), is_unwanted=False)
    assert [guest.name for guest in others.drawn.guests] == ["Casual"]
