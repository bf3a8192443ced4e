"""The `record` command, and the menu's page."""

import json

import pytest
from PIL import Image

from billiards_vr.cli import main
from billiards_vr.storage.record.summary import RecordSummary
from billiards_vr.storage.saves import data_folder
from tests.record.support import SAMPLE, a_match, execute, refresh, with_the_sample, words_of
from tests.support.solo import LAST_BALL


@pytest.fixture
def record(capfd):
    def run(*arguments):
        return main(["record", *map(str, arguments)]), *capfd.readouterr()

    return run


def test_format_1_is_printed_whole(record):
    path = with_the_sample(data_folder())
    status, out, err = record()
    assert (status, err, path.read_bytes()) == (0, "", SAMPLE.read_bytes())
    assert out == SAMPLE.with_suffix(".txt").read_text("utf-8")


def test_the_json_has_the_same_figures(record):
    with_the_sample(data_folder())
    printed = json.loads(record("--json")[1])
    assert printed["matches"][0] == {
        **{"game": "eight-ball", "opponent": "casual", "played": 2, "won": 1, "racks_won": 3},
        **{"shots": 50, "pots": 24, "fouls": 4, "best_run": 5, "assisted": 1},
        **{"points": 0, "innings": 0},
    }
    assert printed["drills"][0] == {"drill": "stop", "tries": 2, "made": 1, "assisted": 1}
    assert printed["bowling"] == [
        {"game": "ten-pin", "played": 2, "won": 1, "pins": 281, "best": 164}
    ]
    assert printed["go_fish"] == [{"game": "pairs", "played": 1, "won": 0, "sets": 13, "best": 13}]
    assert [points for _, points in printed["ratings"]][-1] == printed["rating"]
    assert printed["latest"][0]["ending"] == "conceded"


def test_with_no_record_it_says_so_and_makes_no_file(record, tmp_path):
    assert record()[:2] == (0, "Nothing yet. Finish a match, a drill or a game on the wall.\n")
    assert json.loads(record("--json")[1])["rating"] is None
    status, out, err = record("--plot", tmp_path / "a.png")
    assert (status, out, "there is no rating yet" in err) == (2, "", True)
    assert (data_folder().exists(), [*tmp_path.iterdir()]) == (False, [])


def test_a_newer_record_is_refused_in_one_line(record):
    with_the_sample(data_folder())
    execute(data_folder(), "PRAGMA user_version = 2")
    status, out, err = record()
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert "is from a newer billiards-vr" in err


def test_a_name_stays_text(record):
    refresh(data_folder(), a_match(1, name="\x1b[2J'); --"))
    assert "\\x1b[2J'); --" in record()[1]
    assert json.loads(record("--json")[1])["latest"][0]["players"][1]["name"] == "\x1b[2J'); --"


def test_the_plot_rises_with_the_rating(record, tmp_path):
    refresh(data_folder(), *(a_match(1000 * number) for number in range(5)))
    assert record("--plot", tmp_path / "a.png")[0] == 0
    with Image.open(tmp_path / "a.png") as picture:
        width, height = picture.size
        pixels = picture.convert("RGB").load()
    line = [
        y
        for x in range(0, width, 4)
        for y in range(height * 4 // 5)
        if pixels[x, y] == (29, 92, 72)
    ]
    assert line[0] > line[len(line) // 2] + 20 > line[-1] + 40


def test_one_match_is_enough_to_plot(record, tmp_path):
    refresh(data_folder(), a_match(1))
    assert record("--plot", tmp_path / "a.svg")[::2] == (0, "")
    assert all(words in (tmp_path / "a.svg").read_text() for words in ("1 rated match<", "Expert"))


def test_the_commands_that_play_by_themselves_record_nothing(tmp_path):
    (scene := tmp_path / "win.toml").write_text(
        f"{LAST_BALL}\n[[moves]]\nstrike = {{ aim = 90, speed = 1.5, top = -0.4 }}"
    )
    assert main(["simulate", str(scene)]) == 0
    assert (
        main(["match", "beginner", "beginner", "--rules=nine-ball", "--racks=1", "--seed=1"]) == 0
    )
    assert not data_folder().exists()


def test_the_page_sums_up_the_record(tmp_path):
    with_the_sample(tmp_path)
    assert words_of(refresh(tmp_path)[0]) == [
        "Rating 1312, give or take 116, after 3 matches.",
        "Against (rating) | Won | Pots | Fouls | Best run",
        "Casual (1271) | 1 of 2 | 48% | 8% | 5",
        "Others | 1 of 2 | 50% | 7% | 4",
        "Snooker: won 0 of 1, best break 19, average 2.923",
        "Drills: made 1 of 3",
        "Bowling: best 164, average 140 over 2 games",
        "Go Fish: won 0 of 1",
        "Assisted, and not counted here: 2",
    ]


def test_the_page_says_why_it_has_no_figures():
    assert words_of(None) == ["Opening your record."]
    assert words_of(RecordSummary())[0].startswith("Nothing yet")
    assert words_of("/a/record.sqlite: it is locked")[1] == "it is locked"
