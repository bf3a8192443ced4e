"""The manual's examples run, and what it names exists."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from billiards_vr import simulate_text
from billiards_vr.storage.settings.values import Settings

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def examples(language):
    return [
        # The Windows download, whose tests these are too, has no Gymnasium.
        pytest.param(code, id=page.name, marks=[pytest.mark.linux] * ("gymnasium" in code))
        for page in PAGES
        for code in re.findall(f"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
    ]


@pytest.mark.parametrize("code", examples("python"))
def test_a_python_example_holds(code, monkeypatch, tmp_path):
    shutil.copytree(ROOT / "scenes", tmp_path / "scenes")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "agg")
    names = {"__name__": "__main__"}
    exec(code, names)
    for name, value in names.items():
        if name.startswith("test_"):
            value()
    assert "assert " in code


def test_the_example_scene_is_a_win():
    page = (ROOT / "docs/scenes.md").read_text("utf-8")
    [scene] = re.findall("```toml\n(.*?)```", page, re.DOTALL)
    assert simulate_text(scene).moves[-1].scoreboard.result == "solid win"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]+))?\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.+)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


@pytest.mark.linux  # it reads the clone, and the tests of the Windows download have none
@pytest.mark.parametrize("topic", ["architecture", "graphics", "networking", "testing"])
def test_the_files_and_classes_that_a_contributors_page_names_exist(topic):
    package, page = ROOT / "billiards_vr", (ROOT / f"docs/{topic}.md").read_text("utf-8")
    source = "".join(path.read_text("utf-8") for path in package.rglob("*.py"))
    for path in re.findall(r"`([\w.]+/[\w./]+)`", page):
        assert (package / path).exists() or (ROOT / path).exists(), path
    for name in re.findall(r"`([A-Z][a-z]\w*)[`.]", page):
        assert re.search(rf"^class {name}\b", source, re.MULTILINE), name


def test_every_setting_is_described():
    text = "".join((ROOT / f"docs/{topic}.md").read_text("utf-8") for topic in ("playing", "rules"))
    assert [key for key in Settings.model_fields if not re.search(rf"[`\[]{key}[`\]]", text)] == []


def test_the_readme_lists_every_page():
    readme, *pages = PAGES
    rows = re.findall(r"^\| \[.+?\]\(docs/(.+?)\)", readme.read_text("utf-8"), re.MULTILINE)
    assert sorted(rows) == sorted(page.name for page in pages)


@pytest.mark.parametrize("session", [p for p in examples("sh") if p.values[0].startswith("$ ")])
def test_a_terminal_example_prints_what_is_shown(session):
    command, *shown = session.splitlines()
    arguments = shlex.split(command.removeprefix("$ python "))
    assert subprocess.check_output([sys.executable, *arguments], text=True).splitlines() == shown
