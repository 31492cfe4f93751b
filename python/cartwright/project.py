"""GB Studio projects: opening, compiling, checking and exporting them."""

import ctypes
import functools
import json
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from ._native import (
    Handle,
    StrPath,
    Unchanging,
    call,
    checked,
    copy,
    decode,
    encode,
    encode_all,
    take,
    texts,
    warn,
    whole,
)
from ._signatures import Buffer, CheckOptions
from .files import Files, Media

Verdict = Literal["proved", "refuted", "unknown"]


class Project(Unchanging):
    """A GB Studio project of any version. Only those of 1.x can be built, saved and exported."""

    def __init__(self, handle: Handle) -> None:
        self._handle = handle

    @classmethod
    def open(cls, path: StrPath) -> "Project":
        """`path` is a .gbsproj, or a folder that holds exactly one."""
        return cls(Handle(checked("cw_project_open", encode(path)), "cw_project_free"))

    def __repr__(self) -> str:
        return f"<Project {self.name!r}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _project_from_files, (dict(self.files()),)

    @property
    def name(self) -> str:
        return decode(call("cw_project_name", self._handle))

    @property
    def version(self) -> str:
        """The file format, such as "1.2.0"."""
        return decode(call("cw_project_version", self._handle))

    @property
    def scenes(self) -> dict[str, str]:
        """Their names, by id."""
        ids, names = texts("cw_project_scene_id", self._handle), texts("cw_project_scene_name", self._handle)
        return dict(zip(ids, names, strict=True))

    def files(self) -> Files:
        return Files(checked("cw_project_files", self._handle))

    def save(self, folder: StrPath, *, force: bool = False) -> None:
        self.files().save(folder, force=force)

    def export(self) -> Files:
        """As a native project of GB Studio 4."""
        return Files(checked("cw_export", self._handle))

    def build(self) -> "Rom":
        """Warns of whatever it has to skip or replace."""
        handle = Handle(checked("cw_build", self._handle), "cw_rom_free")
        warn(texts("cw_rom_warning", handle))
        return Rom(handle, self)

    def check(
        self,
        *,
        goal: str | None = None,
        ignore: str | Iterable[str] = (),
        lint_only: bool = False,
        effort: int = 1,
    ) -> "CheckReport":
        """Lints the project, and tries to prove that it can be won and cannot be softlocked."""
        options = CheckOptions()
        call("cw_check_options_init", ctypes.byref(options))
        options.goal, options.ignored = encode(goal), encode_all(ignore)
        options.lint_only, options.effort = lint_only, whole("effort", effort, 1)
        report = checked("cw_check", self._handle, ctypes.byref(options))
        return CheckReport(Handle(report, "cw_check_free", self._handle))


def _project_from_files(files: dict[str, bytes]) -> Project:
    with tempfile.TemporaryDirectory() as folder:
        for name, data in files.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_bytes(data)
        return Project.open(folder)


class Rom(Unchanging):
    """A compiled project. `bytes(rom)` is the cartridge."""

    def __init__(self, handle: Handle, project: Project) -> None:
        self._handle = handle
        self.project = project

    def __reduce__(self) -> tuple[Any, ...]:
        return Project.build, (self.project,)

    def __bytes__(self) -> bytes:
        return copy(call("cw_rom_bytes", self._handle).contents)

    @property
    def symbols(self) -> str:
        return decode(call("cw_rom_symbols", self._handle))

    def save(self, path: StrPath, *, force: bool = False) -> None:
        """Writes the symbols beside it. Without `force`, replaces only an unedited ROM of the same kind."""
        checked("cw_rom_write", self._handle, encode(path), force)

    def page(self) -> Media:
        """The game as a web page, which can be played in a notebook."""
        data, page = bytes(self), Buffer()
        checked("cw_play_page", data, len(data), self.project.name.encode(), ctypes.byref(page))
        return Media(take(page), "text/html")


@dataclass(frozen=True)
class Finding:
    code: str
    severity: Literal["error", "warning"]
    scene: str | None
    """An id, or None for the project as a whole."""
    message: str


class CheckReport:
    """What `Project.check` found. `print` gives it in words, and a notebook shows its map."""

    def __init__(self, handle: Handle) -> None:
        self._handle = handle

    def __str__(self) -> str:
        return decode(take(call("cw_check_text", self._handle, False)))

    def __repr__(self) -> str:
        return f"<CheckReport: {self.verdict}, {len(self.findings)} findings>"

    @functools.cached_property
    def data(self) -> dict[str, Any]:
        """All of it, as `check --json` gives it."""
        return dict(json.loads(take(call("cw_check_json", self._handle))))

    @property
    def verdict(self) -> Verdict:
        verdict: Verdict = self.data["verdict"]
        return verdict

    @property
    def findings(self) -> list[Finding]:
        return [
            Finding(each["code"], each["severity"], each["scene"], each["message"])
            for each in self.data["findings"]
        ]

    def map(self) -> Media:
        """The scenes and their links, with the findings marked."""
        return Media(take(call("cw_check_map", self._handle)), "image/png")

    def witnesses(self) -> Files:
        """Inputs for each claim, such as "solution.inputs" and "softlock-1.inputs"."""
        return Files(call("cw_check_witnesses", self._handle))

    def _repr_png_(self) -> bytes:
        return self.map().data
