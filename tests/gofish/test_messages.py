import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gofish import Card, Client, GoFishError, Rank, Request, Response
from gofish.talk import answer, question, result

MISS = '{"fisher": "Bot 1", "target": "Bot 3", "card": "queen", "had_card": false}'


def changed(**keys):
    return json.dumps(json.loads(MISS) | keys)


def test_a_request_has_a_card_a_fisher_and_a_target():
    for card in (Rank.QUEEN, "Queens", "qh", Card.parse("QS")):
        request = Request(card, "Ann", "Bob")
        assert (request.card, request.fisher, request.target) == (Rank.QUEEN, "Ann", "Bob")


def test_a_request_goes_to_and_from_json():
    request, text = (
        Request("Q", "Ann", "Bob"),
        '{"fisher": "Ann", "target": "Bob", "card": "queen"}',
    )
    assert (request.to_json(), Request.from_json(text)) == (text, request)


def test_a_response_goes_to_and_from_json():
    response = Response(Rank.QUEEN, "Bot 1", "Bot 3", had_card=False)
    assert response.to_json() == MISS
    for text in (MISS, MISS.encode(), f"\ufeff{MISS}\r\n", changed(card="QUEENS", later=1)):
        assert Response.from_json(text) == response


@pytest.mark.parametrize(
    ("listener", "words"),
    [
        ("Bot 1", 'You asked Bot 3 for queens, and Bot 3 said "Go fish!"'),
        ("Bot 3", 'Bot 1 asked you for queens, and you said "Go fish!"'),
        ("Bot 2", 'Bot 1 asked Bot 3 for queens, and Bot 3 said "Go fish!"'),
    ],
)
def test_a_client_words_a_json_response_for_its_player(listener, words):
    assert Client(listener).read(MISS) == words


@pytest.mark.parametrize("name", ["{target}", "%s", 'A "B" \\', "2", "李"])
def test_a_name_stays_text(name):
    text = Response(Rank.SIX, name, "Bob", had_card=True).to_json()
    assert Client().read(text) == f"{name} asked Bob for sixes, and Bob handed them over."


def test_table_talk_is_short():
    replies = [answer(Response.from_json(changed(had_card=had))) for had in (False, True)]
    assert [question(Rank.QUEEN), *replies] == ["Any queens?", "Go fish!", "Here you are."]


def test_the_result_names_every_winner():
    assert result(["Ann"], 7, books=True) == "Ann wins with 7 books."
    assert result(["Ann", "Bob", "Cy"], 7, books=False) == "Ann, Bob and Cy tie with 7 pairs each."


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not valid JSON"),
        (MISS[:-1], "not valid JSON"),
        (b'{"\xff": 1}', "not valid JSON"),
        ("9" * 5000, "not valid JSON"),
        ("[" * 9999, "nested too deeply"),
        (" " * 10**6, "characters long"),
        ("[]", "JSON object"),
        (None, "JSON text"),
        ('{"card": "queen", "target": "Bob"}', "has no fisher"),
        (changed(card="joker"), "card: 'joker' is not a rank"),
        (changed(card=7), "card: 7 is not a rank"),
        (changed(fisher=True), "fisher: a name must be text"),
        (changed(target=["Bob"]), "target: a name must be text"),
    ],
    ids=lambda value: ascii(value)[:20],
)
@pytest.mark.parametrize("read", [Request.from_json, Client("Ann").read], ids=["request", "client"])
def test_malformed_json_gets_a_clear_error(read, text, cause):
    with pytest.raises(GoFishError, match=cause):
        read(text)


@pytest.mark.parametrize(
    "keys", [{"had_card": 1}, {"had_card": "false"}, {"fisher": "\x1b[2J"}, {"target": "Bot 1"}]
)
def test_an_impossible_response_is_refused_by_its_key(keys):
    with pytest.raises(GoFishError, match=f"^{next(iter(keys))}: "):
        Client().read(changed(**keys))


@given(st.sampled_from(["card", "fisher", "target", "had_card"]), st.text() | st.floats())
def test_any_value_is_worded_on_one_line_or_refused(key, value):
    with suppress(GoFishError):
        assert len(Client().read(changed(**{key: value})).splitlines()) == 1
