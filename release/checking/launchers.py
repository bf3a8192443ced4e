"""The step that reads what Windows and the graphics drivers look for in the launchers."""

import pefile

from release.checking.download import Download
from release.project import NAME

_FAST_CARD = {b"NvOptimusEnablement", b"AmdPowerXpressRequestHighPerformance"}


def launchers(download: Download) -> None:
    for suffix, subsystem, resources in (
        ("exe", "GUI", ("MANIFEST", "VERSION", "GROUP_ICON")),
        ("com", "CUI", ("MANIFEST", "VERSION")),
    ):
        program = pefile.PE(data=(download.folder / f"{NAME}.{suffix}").read_bytes())
        kind = pefile.SUBSYSTEM_TYPE[program.OPTIONAL_HEADER.Subsystem]
        assert kind == f"IMAGE_SUBSYSTEM_WINDOWS_{subsystem}", kind
        exports = program.DIRECTORY_ENTRY_EXPORT.symbols
        values = {export.name: program.get_dword_at_rva(export.address) for export in exports}
        assert values == dict.fromkeys(_FAST_CARD, 1), values
        held = {pefile.RESOURCE_TYPE[e.id] for e in program.DIRECTORY_ENTRY_RESOURCE.entries}
        assert held >= {f"RT_{name}" for name in resources}, held
