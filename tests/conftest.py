import os
import shutil
import sys

import pytest
from hypothesis import HealthCheck, settings

from billiards_vr.errors import UserError
from billiards_vr.view.display import open_offscreen
from tests.support.network import Network, why_no_network
from tests.support.xserver import x_server

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

_LONGEST = "test_headset.py"  # it starts first, so that the other cores do not end up waiting
_IS_HERE = {
    "linux": sys.platform == "linux",
    "posix": os.name == "posix",
    "windows": sys.platform == "win32",
    "openxr": sys.platform != "darwin",
}


def pytest_configure(config):
    """Containers often turn bytecode off. Then each of the hundreds of processes that the tests
    start would compile the game and its libraries anew, so they keep it in pytest's cache.
    """
    has_a_cache = config.pluginmanager.has_plugin("cacheprovider")
    if has_a_cache and os.environ.pop("PYTHONDONTWRITEBYTECODE", None):
        folder = config.rootpath / config.getini("cache_dir") / "bytecode"
        os.environ.setdefault("PYTHONPYCACHEPREFIX", str(folder))


@pytest.hookimpl(tryfirst=True)  # before -m reads the marks
def pytest_collection_modifyitems(config, items):
    """A test for another system is left out, since a skip would fail CI."""
    kept, foreign = [], []
    for item in items:
        if {"opengl", "x_tools"} & set(item.fixturenames):
            item.add_marker("display")
        belongs = all(_IS_HERE.get(mark.name, True) for mark in item.iter_markers())
        (kept if belongs else foreign).append(item)
    config.hook.pytest_deselected(items=foreign)
    items[:] = sorted(kept, key=lambda item: item.path.name != _LONGEST)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """A user's machine may lack a display. CI may not."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"CI allows no skips: {report.longrepr[-1]}"
    return report


@pytest.fixture(autouse=True)
def own_settings_and_no_headset(tmp_path_factory, monkeypatch):
    """No test touches the user's settings, games, speakers or headset."""
    folder = tmp_path_factory.mktemp("config")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(folder))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("data")))
    for name in ("APPDATA", "LOCAL_APPDATA"):  # Windows does not read the two above
        monkeypatch.setenv(f"WIN_PD_OVERRIDE_{name}", str(folder))
    monkeypatch.setenv("ALSOFT_DRIVERS", "null")
    monkeypatch.setenv("BILLIARDS_VR_VOICE_BACKEND", "null")
    if not os.environ.get("MONADO_SANDBOX"):
        monkeypatch.setenv("XR_RUNTIME_JSON", str(folder / "no-runtime.json"))


@pytest.fixture(scope="session")
def opengl():
    try:
        with open_offscreen((16, 16)):
            pass
    except UserError as error:
        pytest.skip(str(error))


@pytest.fixture(scope="session")
def x_tools():
    for program in ("Xvfb", "xdotool"):
        if not shutil.which(program):
            pytest.skip(f"needs {program}, for a real window on a virtual screen")


@pytest.fixture
def x_display(x_tools, opengl):
    with x_server() as display:
        yield display


@pytest.fixture
def network():
    if reason := why_no_network():
        pytest.skip(reason)
    with Network() as made:
        yield made
