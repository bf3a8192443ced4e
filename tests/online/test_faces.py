"""A headset's signs, with friends in front of the player."""

import math

import pytest

from billiards_vr.model.space import UP
from billiards_vr.storage.settings.values import Skill
from tests.support.crowd import FIRST, Gathering, standing
from tests.support.seeing import covers, round_about, stand
from tests.support.wearer import Wearer

NEWS = "The 3 went down. Ann is on the 8."


@pytest.fixture
def gathering():
    wearer = Wearer(learned=list(Skill))
    wearer.frame()
    stand(wearer, (0.0, -1.3), 0.85, 90, -12)
    return Gathering(wearer)


def news_during(gathering, seconds):
    for _ in gathering.frames(seconds):
        gathering.player.game.client.report(NEWS)
        yield gathering.player.game.state.signs.news


def is_a_face_or_tag_covered(gathering):
    state = gathering.player.game.state
    faces = [presence.figure.head.position for presence in gathering.presences.values()]
    places = [*faces, *(face + UP * 0.31 for face in faces)]
    return any(covers(state.signs.news, state.head, round_about(at, 0.09)) for at in places)


@pytest.mark.parametrize("count", [1, 3, 7])
def test_news_is_hung_clear_of_friends(gathering, count):
    for n in range(count):
        gathering.presences[FIRST + n] = standing(0.55 * (n - count // 2), 1.3, -math.pi / 2)
    gathering.wait(1.5)
    shown = [is_a_face_or_tag_covered(gathering) for news in news_during(gathering, 1.0) if news]
    assert len(shown) > 60
    assert not any(shown)


def test_news_moves_aside_for_a_friend_who_stops_behind_it(gathering):
    assert list(news_during(gathering, 0.5))[-1]
    gathering.presences[FIRST] = standing(0.0, 1.3, -math.pi / 2)
    assert is_a_face_or_tag_covered(gathering)
    assert list(news_during(gathering, 2.0))[-1]
    assert not is_a_face_or_tag_covered(gathering)


def test_news_stays_where_it_is_for_a_friend_who_walks_past(gathering):
    *_, before = news_during(gathering, 0.5)
    gathering.presences[FIRST] = lambda time: standing(0.7 * time - 2.0, 1.3)
    assert {news and news.mount for news in news_during(gathering, 4.0)} == {before.mount}
