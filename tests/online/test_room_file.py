"""The file in which a dedicated room keeps its guests and its game."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from billiards_vr.errors import UserError
from billiards_vr.net.room.room_file import RoomFile


def test_a_stored_room_opens_whole(tmp_path):
    shutil.copy(Path(__file__).with_name("room-format-1.json"), tmp_path / "room.json")
    with closing(RoomFile(tmp_path)) as memory:
        assert [guest.member.name for guest in memory.kept.guests] == ["Ann", "Bob"]
        assert (memory.kept.game.scene.turn.player, list(memory.messages)) == (2, [])


@pytest.mark.parametrize("text", ["", "{", '{"format": 1}', "[]"])
def test_a_damaged_room_is_set_aside(tmp_path, text):
    (tmp_path / "room.json").write_text(text)
    with closing(RoomFile(tmp_path)) as memory:
        assert (memory.kept, [p.name for p in tmp_path.iterdir()]) == (
            None,
            ["room.damaged-1.json"],
        )
        assert "kept as room.damaged-1.json" in memory.messages[0]


def test_a_newer_versions_room_is_left_alone(tmp_path):
    (tmp_path / "room.json").write_text('{"format": 2}')
    with pytest.raises(UserError, match="newer"):
        RoomFile(tmp_path)
