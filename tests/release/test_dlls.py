"""The check that a Windows download has every DLL that Windows has not."""

import struct
from pathlib import Path

import pytest

from release.binaries import with_their_needs
from release.dlls import check_dlls, missing_dlls
from release.project import ReleaseError

PACKAGES = "python/Lib/site-packages"


def dll(needs="KERNEL32.dll", is_delayed=False):
    """The least that is a 64-bit DLL: one section, with an import of one function."""
    section = 0x1000
    name, thunks, function = section + 0x80, section + 0x100, section + 0x140
    if is_delayed:
        table = struct.pack("<8I", 1, name, section + 0x180, thunks, thunks, 0, 0, 0)
    else:
        table = struct.pack("<5I", thunks, 0, 0, name, thunks)
    body = table.ljust(0x80, b"\0") + needs.encode().ljust(0x80, b"\0")
    body += struct.pack("<Q", function).ljust(0x40, b"\0") + b"\0\0Function"
    directories = [0] * 32
    index = 2 * (13 if is_delayed else 1)
    directories[index : index + 2] = section, 2 * len(table)
    headers = [
        b"MZ".ljust(60, b"\0") + struct.pack("<I", 64),
        struct.pack("<4sHH12xHH", b"PE", 0x8664, 1, 240, 0x2022),
        struct.pack("<H22xQII16xII44xI", 0x20B, 1 << 32, 0x1000, 0x200, 0x2000, 0x200, 16),
        struct.pack("<32I", *directories),
        struct.pack("<8s4I12xI", b".idata", 0x200, section, 0x200, 0x200, 0x40000040),
    ]
    return b"".join(headers).ljust(0x200, b"\0") + body.ljust(0x200, b"\0")


def lay_out(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


@pytest.mark.parametrize("is_delayed", [False, True], ids=["at once", "on first use"])
@pytest.mark.parametrize("needed", ["ucrtbased.dll", "MSVCP140.dll", "VCRUNTIME140_1.dll"])
def test_a_dll_that_only_visual_studio_installs_fails_the_check(needed, is_delayed, tmp_path):
    lay_out(tmp_path, {f"{PACKAGES}/xr/layer.dll": dll(needed, is_delayed)})
    with pytest.raises(ReleaseError, match=f"layer.dll needs {needed.lower()}"):
        check_dlls(tmp_path)


@pytest.mark.parametrize("needed", ["KERNEL32.dll", "api-ms-win-crt-heap-l1-1-0.dll"])
def test_what_windows_has_need_not_be_bundled(needed, tmp_path):
    assert missing_dlls(lay_out(tmp_path, {"python/python.exe": dll(needed)})) == {}


@pytest.mark.parametrize(
    ("folder", "is_found"),
    [
        ("python", True),
        (f"{PACKAGES}/numpy/core", True),
        (f"{PACKAGES}/numpy.libs", True),
        (f"{PACKAGES}/panda3d", False),
        (f"{PACKAGES}/pillow.libs", False),
    ],
)
def test_a_bundled_dll_counts_only_where_windows_would_look(folder, is_found, tmp_path):
    module = f"{PACKAGES}/numpy/core/module.pyd"
    lay_out(tmp_path, {module: dll("MSVCP140.dll"), f"{folder}/msvcp140.dll": dll()})
    assert missing_dlls(tmp_path) == ({} if is_found else {Path(module): {"msvcp140.dll"}})


def test_a_launcher_cannot_count_on_pythons_folder(tmp_path):
    lay_out(tmp_path, {"game.com": dll("zlib.dll"), "python/zlib.dll": dll()})
    assert missing_dlls(tmp_path) == {Path("game.com"): {"zlib.dll"}}


def test_a_folder_with_no_binaries_does_not_pass(tmp_path):
    with pytest.raises(ReleaseError, match="nothing for Windows"):
        check_dlls(lay_out(tmp_path, {"README.txt": b"Nothing"}))


def test_trimming_keeps_what_a_library_loads_through_another(tmp_path):
    files = {"a.pyd": dll("B.dll"), "b.dll": dll("c.dll", True), "c.dll": dll(), "d.dll": dll()}
    kept = with_their_needs([tmp_path / "a.pyd"], lay_out(tmp_path, files).iterdir())
    assert {file.name for file in kept} == {"a.pyd", "b.dll", "c.dll"}
