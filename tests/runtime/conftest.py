"""These tests open windows in their own process, so they run only when their folder is named.

tests/test_headset.py names it, and gives them a screen. On Windows,
SCRIPTED_MANIFEST names a library that is built already.
"""

import os
import re
import sys
from pathlib import Path

import pytest

from billiards_vr.app import handover
from billiards_vr.input.openxr import prepare_pyopenxr
from tests.runtime.scripted import ScriptedRuntime, build

_HERE = Path(__file__).parent


def pytest_ignore_collect(collection_path, config):
    named = (Path(name.partition("::")[0]).resolve() for name in config.args)
    return None if any(path.is_relative_to(_HERE) for path in named) else True


@pytest.fixture(scope="session")
def manifest(tmp_path_factory):
    prepare_pyopenxr()  # since a test may import xr before the game does
    if sys.platform == "win32":
        return os.environ["SCRIPTED_MANIFEST"]
    os.environ["XR_ENABLE_API_LAYERS"] = "XR_APILAYER_LUNARG_core_validation"
    os.environ["XR_CORE_VALIDATION_EXPORT_TYPE"] = "text"  # on standard output
    return str(build(tmp_path_factory.mktemp("library")))


@pytest.fixture(scope="session")
def _runtime(tmp_path_factory):
    os.environ["SCRIPTED_RUNTIME"] = str(path := tmp_path_factory.mktemp("runtime") / "script")
    return ScriptedRuntime(path)


@pytest.fixture
def runtime(manifest, _runtime, own_settings_and_no_headset, monkeypatch):
    """The test fails if the game breaks one of the runtime's rules, or leaves a session open."""
    monkeypatch.setenv("XR_RUNTIME_JSON", manifest)
    monkeypatch.setattr("billiards_vr.app.play._WINDOW_SIZE", (480, 270))
    monkeypatch.setattr(handover, "_LOOK_EVERY", 0.05)
    _runtime.reset()
    yield _runtime
    assert (_runtime.script.fault, _runtime.script.state) == (b"", 0)


@pytest.fixture
def said(capfd):
    """Reads the lines on standard error, once the validation layer is known to be silent."""

    def read():
        out, err = capfd.readouterr()
        assert ("Core Validation Layer is initialized" in out) == (sys.platform == "linux")
        assert re.findall(r"\[VALID_(?!DEBUG).*", out) == []
        return [line.removeprefix("billiards-vr: ") for line in err.splitlines()]

    return read
