"""Installs the first release's source tree in `.tools`, from this repository's own history."""

import compileall
import io
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

COMMIT = "bc5198c2fbd2c8b2e9ccba5a8c960609eaa0cbf6"
ROOT = Path(__file__).parent.parent


def first_release_source(repository: Path = ROOT) -> Path:
    """It is installed when it is first asked for. It runs on today's interpreter and libraries."""
    folder = repository / ".tools" / f"first-release-{COMMIT[:7]}"
    if not (ready := folder / "ready").exists():
        archive = _archive(repository)
        print(f"Installing the first release in {folder}.", file=sys.stderr)
        shutil.rmtree(folder, ignore_errors=True)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
        compileall.compile_dir(folder, quiet=1)
        ready.touch()
    return folder


def _archive(repository: Path) -> bytes:
    if not shutil.which("git"):
        raise SystemExit("installing the first release needs git")
    archive = _git(repository, "archive", COMMIT)
    if archive.returncode == 0:
        return archive.stdout
    lack = f"the first release, commit {COMMIT[:7]}, is not in"
    if _git(repository, "rev-parse", "--is-shallow-repository").stdout.strip() == b"true":
        raise SystemExit(f"{lack} this shallow clone; run `git fetch --unshallow`")
    raise SystemExit(f"{lack} {repository}; run this in a clone of the project's repository")


def _git(repository: Path, *arguments: str) -> subprocess.CompletedProcess[bytes]:
    return subprocess.run(["git", *arguments], cwd=repository, capture_output=True)
