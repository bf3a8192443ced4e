"""Printing and writing files, with a plain error when that cannot be done."""

import errno
import os
import stat
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from billiards_vr.errors import UserError
from billiards_vr.printable import printable_lines
from billiards_vr.storage.files import replace_patiently


def print_line(text: str, end: str = "\n") -> None:
    try:
        print(printable_lines(text), end=end, flush=True)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or exiting fails again
        if error.errno in (errno.EPIPE, errno.EINVAL):  # the second is how Windows says it
            raise BrokenPipeError from None
        raise UserError(f"the output cannot be written: {error.strerror}") from None


def check_picture(path: Path, suffixes: Sequence[str], kind: str = "picture") -> None:
    """Refuse before the work is done. The suffix also keeps a scene file from being overwritten."""
    if path.suffix.lower() not in suffixes:
        raise UserError(f"{path}: a {kind}'s name must end in {' or '.join(suffixes)}")
    with writing(path):
        if not path.parent.is_dir():
            raise UserError(f"{path}: cannot be written: there is no folder {path.parent}")


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn an OSError into a UserError that names the file."""
    try:
        yield
    except OSError as error:
        raise UserError(f"{path}: cannot be written: {error.strerror or error}") from None


@contextmanager
def drafting(path: Path) -> Iterator[Path]:
    """Yield a temporary file to write, which replaces `path` only if nothing is raised."""
    real = Path(os.path.realpath(path))  # so that a link stays a link
    draft = real.with_name(f".billiards-vr-{os.urandom(8).hex()}.part")
    with writing(path):
        with suppress(FileNotFoundError):  # renaming would fail too late, or not at all
            if not stat.S_ISREG(real.stat().st_mode):
                raise UserError(f"{path}: cannot be written: it is not an ordinary file")
            real.open("r+b").close()
        try:
            draft.touch()
            yield draft
            with draft.open("r+b") as file:
                os.fsync(file.fileno())
            replace_patiently(draft, real)
        finally:
            draft.unlink(missing_ok=True)
