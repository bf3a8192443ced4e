"""Fetches the licence files of Debian's packages, and installs nothing."""

from collections.abc import Collection
from pathlib import Path

from release.project import CACHE, ReleaseError
from release.tools import empty_folder, run

_SUITE = "bookworm"  # on Debian 13 too, since a library's package is named for its version
_KEPT = CACHE / f"{_SUITE}-licences"


def copyright_files(packages: Collection[str]) -> dict[str, Path]:
    files = {package: _KEPT / f"usr/share/doc/{package}/copyright" for package in packages}
    if missing := [package for package, file in files.items() if not file.exists()]:
        _fetch(missing)
    return files


def _fetch(packages: list[str]) -> None:
    """From this machine's own mirror, with lists of our own, which leave its apt as it was."""
    work = empty_folder(CACHE / "apt")
    (work / "lists/partial").mkdir(parents=True)
    (work / "sources.list").write_text(f"deb {_mirror()} {_SUITE} main non-free\n", "utf-8")
    (work / "status").touch()
    folders = {
        "Etc::SourceList": work / "sources.list",
        "Etc::SourceParts": empty_folder(work / "none"),
        "State::Lists": work / "lists",
        "State::status": work / "status",  # empty, or apt would prefer the installed versions
        "Cache": work,
    }
    apt = ["apt-get", *(f"-oDir::{name}={folder}" for name, folder in folders.items())]
    run(*apt, "update")
    run(*apt, "download", *packages, cwd=work)
    for package in work.glob("*.deb"):
        run("dpkg-deb", "--extract", package, _KEPT)


def _mirror() -> str:
    mirrors = run("apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian").split()
    if not mirrors:
        raise ReleaseError("apt knows no mirror of Debian; run `apt-get update` as root")
    return mirrors[0]
