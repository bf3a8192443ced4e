"""Looking for a headset never starts a SteamVR that the player has shut."""

import shutil
import subprocess

import pytest

from billiards_vr.errors import NoHeadsetError
from billiards_vr.input.openxr import finder
from billiards_vr.input.openxr.steamvr import is_steamvr_shut


@pytest.mark.parametrize(("manifest", "tries"), [("steamxr_win64.json", 0), ("oculus.json", 1)])
def test_only_steamvr_is_left_unasked(manifest, tries, monkeypatch):
    def refuse():
        asked.append(1)
        raise NoHeadsetError("none", "none")

    asked = []
    monkeypatch.setenv("XR_RUNTIME_JSON", manifest)
    monkeypatch.setattr(finder, "find_runtime", refuse)
    assert (finder.HeadsetFinder().look(), len(asked)) == (None, tries)


@pytest.mark.linux
def test_steamvr_is_known_by_the_active_link_and_its_server(tmp_path, monkeypatch):
    monkeypatch.delenv("XR_RUNTIME_JSON")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    (manifest := tmp_path / "steamxr_linux64.json").touch()
    (tmp_path / "openxr/1").mkdir(parents=True)
    (tmp_path / "openxr/1/active_runtime.json").symlink_to(manifest)
    assert is_steamvr_shut()
    with subprocess.Popen([shutil.copy(shutil.which("sleep"), tmp_path / "vrserver"), "60"]) as vr:
        is_shut = is_steamvr_shut()
        vr.kill()
    assert not is_shut
