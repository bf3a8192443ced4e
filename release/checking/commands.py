"""Steps that use a download from a terminal."""

import json

from PIL import Image

from release.checking.download import Download
from release.checking.program import Outcome
from release.project import ROOT, VERSION

_POT = "scenes/examples/side-pocket.toml"


def simulate(download: Download) -> None:
    """Under another Python's variables, which would stop an interpreter that read them."""
    (stray := download.home / "stray").mkdir()
    (stray / "numpy.py").write_text("raise SystemExit('PYTHONPATH was read')", "utf-8")
    others = dict.fromkeys(("PYTHONPATH", "PYTHONHOME"), download.native_path(stray))

    def output(*arguments: str) -> str:
        return _output_of(download.command(*arguments, **others))

    assert output("--version") == f"{VERSION}\n"
    output("examples", "scenes")
    assert "Solid win" in output("simulate", "scenes/*/solid-win.toml")
    reports = [
        json.loads(line) for line in output("simulate", "--json", "scenes/*/*.toml").splitlines()
    ]
    assert len(reports) == len(list(ROOT.glob("scenes/*/*.toml")))

    first = download.command("simulate", _POT, "--plot", "first.png")
    assert first.status == 0, first  # matplotlib may say that it is listing the fonts
    [move] = json.loads(output("simulate", "--json", _POT, "--plot", "tracé.png"))["moves"]
    assert [event["kind"] for event in move["events"]] == ["ball", "pocket"], move
    with Image.open(download.home / "tracé.png") as plot:
        assert len(plot.getcolors(1 << 24) or ()) > 100, "the plot is blank"
        plot.save(download.screen.results_folder / "plot.png")
    for name, start in (("plot.svg", b"<?xml"), ("plot.pdf", b"%PDF")):
        output("simulate", _POT, "--plot", name)
        assert (download.home / name).read_bytes().startswith(start)

    refusal = download.command("simulate", "égaré.toml")
    assert (refusal.status, refusal.output) == (2, ""), refusal
    assert refusal.errors.startswith("billiards-vr: égaré.toml: cannot be read"), refusal


def doctor(download: Download) -> None:
    """The machine has software OpenGL, silent sound and the OpenXR loader, but no runtime."""
    report = _output_of(download.command("doctor"))
    found = {line[4:14].strip(): line[14:] for line in report.splitlines()}
    assert "llvmpipe" in found["OpenGL"], report
    assert "ok  Sound" in report, report
    assert "no OpenXR runtime" in found["OpenXR"], report
    assert found["Settings"].startswith(download.native_path(download.config)), report


def bar_games(download: Download) -> None:
    with download.python("-I", "-m", "bowling", "10", "7", "3") as bowling:
        assert _output_of(bowling.finish()).split()[-1] == "20"


def _output_of(outcome: Outcome) -> str:
    assert (outcome.status, outcome.errors) == (0, ""), outcome
    return outcome.output
