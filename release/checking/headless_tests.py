"""The step that runs the project's headless tests on a download's own Python and packages."""

import shutil
import sys
from importlib.metadata import distributions
from pathlib import Path
from xml.etree import ElementTree

from release.checking.download import Download
from release.project import PYPROJECT, ROOT
from release.tools import UV, empty_folder, install_wheels, run

_GAME = ("billiards_vr", "bowling", "gofish")  # which must come from the download
_TOOLS = ("hypothesis", "pefile", "py-rattler", "pyelftools", "pytest")
_LONGEST = 3600.0  # seconds

# Tests that Wine cannot run, and why. docs/downloads.md lists them too.
NOT_UNDER_WINE = {
    "tests/input/test_steamvr.py::test_only_steamvr_is_left_unasked[steamxr_win64.json-0]": (
        "Wine 8 gives psutil no process's name, so it would pass whatever ran"
    ),
    "tests/saves/test_save_store.py"
    "::test_a_game_that_cannot_be_saved_says_so_once_and_asks_before_it_is_left": (
        "listing a file gives error 123 under Wine 8, where Windows says that it is no directory"
    ),
}


def headless_tests(download: Download) -> str:
    chosen = ["-m", "not display", *(f"--deselect={name}" for name in NOT_UNDER_WINE)]
    count = run_tests(download, "tests", chosen)
    return f"{count} passed, and {len(NOT_UNDER_WINE)} are left out for Wine"


def run_tests(download: Download, name: str, chosen: list[str], **variables: str) -> int:
    """Returns how many passed, which is all of them."""
    checkout = _checkout_without_the_game(empty_folder(download.home / name) / "checkout")
    tools = _install_tools(download, download.home / "tools")
    results = download.screen.results_folder / f"{name}.xml"
    arguments = [*chosen, "-q", "--color=no", f"--junitxml={download.native_path(results)}"]
    variables |= {"PYTHONPATH": download.native_path(tools), "CI": "true"}  # in CI, a skip fails
    with download.at(checkout).python("-m", "pytest", *arguments, **variables) as pytest:
        outcome = pytest.finish(_LONGEST)
    results.with_suffix(".log").write_text(outcome.output + outcome.errors, "utf-8")
    assert outcome.status == 0, (outcome.output + outcome.errors)[-6000:]
    return len(ElementTree.parse(results).findall(".//testcase"))


def _checkout_without_the_game(folder: Path) -> Path:
    shutil.copytree(ROOT, folder, ignore=lambda parent, names: _left_out(Path(parent), names))
    return folder


def _left_out(parent: Path, names: list[str]) -> list[str]:
    unwanted = (*_GAME, "build", "dist") if parent == ROOT else ("__pycache__",)
    return [n for n in names if n in unwanted or (n.startswith(".") and n != ".python-version")]


def _install_tools(download: Download, folder: Path) -> Path:
    """The test tools, without the packages that the download has, which they would hide."""
    wanted = [tool for tool in PYPROJECT["dependency-groups"]["dev"] if tool.startswith(_TOOLS)]
    install_wheels(download.system, empty_folder(folder), *wanted)
    bundled = {
        d.name for d in distributions(path=[str(download.folder / download.system.packages)])
    }
    duplicates = bundled & {tool.name for tool in distributions(path=[str(folder)])}
    run(UV, "pip", "uninstall", "--python", sys.executable, "--target", folder, *duplicates)
    return folder
