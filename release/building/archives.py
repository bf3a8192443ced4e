"""Packs a download into the file that a player fetches."""

import tarfile
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from release.project import ReleaseError

MOST_BYTES = 100_000_000


def pack(download: Path, archive: Path) -> None:
    """As a .zip or a .tar.gz, by its name. One that is too large is not kept."""
    archive.parent.mkdir(exist_ok=True)
    archive.unlink(missing_ok=True)
    draft = download.with_name(archive.name)
    if archive.suffix == ".zip":
        with ZipFile(draft, "w", ZIP_DEFLATED, strict_timestamps=False) as packed:
            for file in sorted(download.rglob("*")):
                packed.write(file, file.relative_to(download.parent))
    else:
        with tarfile.open(draft, "w:gz", compresslevel=6) as packed:
            packed.add(download, download.name, filter=_without_owner)
    if (size := draft.stat().st_size) > MOST_BYTES:
        raise ReleaseError(f"{archive.name} has {size:,} bytes, and may have {MOST_BYTES:,}")
    draft.replace(archive)


def _without_owner(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    entry.uid = entry.gid = 0
    entry.uname = entry.gname = ""
    return entry
