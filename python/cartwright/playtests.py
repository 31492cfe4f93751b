"""Playing any game by machine. docs/playtest.md says how it works, and what a report holds."""

import contextlib
import ctypes
import functools
import json
import os
import tempfile
import weakref
from collections.abc import Iterator
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, Literal, get_args

from ._native import (
    LARGEST_UINT64,
    Handle,
    StrPath,
    call,
    check_seed,
    check_threads,
    checked,
    choice,
    encode,
    whole,
)
from ._signatures import PlaytestOptions
from .emulator import Playable
from .files import Files, Media
from .games import NOTES, PROJECT, Game
from .project import Project, Rom

Cells = Literal["best", "game", "machine", "screen", "ram", "none"]

PAGE, VIDEOS, ARCHIVE, PLAYERS = 1, 2, 4, 8
FRAMES_BETWEEN_LOOKS = 100_000  # For Ctrl-C, and for the goal.


@contextlib.contextmanager
def as_path(game: Playable) -> Iterator[StrPath]:
    """Reports take their maps, dialogue and challenges from a game's files."""
    if isinstance(game, str | os.PathLike):
        yield game
        return
    with tempfile.TemporaryDirectory() as folder:
        if isinstance(game, Game):
            game._files(PROJECT | NOTES).save(folder)
        elif isinstance(game, Project | Rom):
            (game if isinstance(game, Project) else game.project).save(folder)
        else:
            folder = os.path.join(folder, "game.gb")
            Path(folder).write_bytes(memoryview(game))
        yield folder


@dataclass(frozen=True)
class PlaytestStatus:
    frames: int
    cells: int
    scenes_reached: int
    scene_count: int
    has_goal: bool
    goal_reached: bool
    goal_frames: int
    faults: int


class PlaytestReport(Files):
    """The files that `cartwright playtest` writes. A notebook shows its page."""

    @functools.cached_property
    def data(self) -> dict[str, Any]:
        """report.json."""
        return dict(json.loads(self["report.json"]))

    @property
    def best(self) -> str:
        """The inputs that reach the goal, or else get furthest."""
        return self["best.inputs"].decode()

    def page(self) -> Media:
        return Media(self["report.html"], "text/html")

    def _repr_html_(self) -> str | None:
        return self.page()._repr_html_()


class Playtest:
    """A search through one game, which can be run in stages. `cells="machine"` plays it as a black box."""

    def __init__(
        self,
        game: Playable,
        *,
        cells: Cells = "best",
        goal: str | None = None,
        ram: str | None = None,
        symbols: StrPath | None = None,
        resume: StrPath | None = None,
        seed: int = 1,
        jobs: int | None = None,
        memory_mib: int = 1024,
    ) -> None:
        options = PlaytestOptions(
            cells=choice("cells", cells, get_args(Cells)),
            goal=encode(goal),
            ram=encode(ram),
            symbols=encode(symbols),
            resume=encode(resume),
            seed=check_seed(seed),
            jobs=check_threads("jobs", jobs),
            memory_mib=whole("memory_mib", memory_mib, 64),
        )
        # A report reads the game's blueprint, so the files last as long as the search.
        files = contextlib.ExitStack()
        path = files.enter_context(as_path(game))
        weakref.finalize(self, files.close)
        pointer = checked("cw_playtest_open", encode(path), ctypes.byref(options))
        self._handle = Handle(pointer, "cw_playtest_free")

    @property
    def status(self) -> PlaytestStatus:
        status = call("cw_playtest_get_status", self._handle)
        return PlaytestStatus(*(getattr(status, field.name) for field in fields(PlaytestStatus)))

    def run(self, frames: int, *, stop_at_goal: bool = False) -> PlaytestStatus:
        """Plays at least `frames` more, or with `stop_at_goal` until soon after the goal is reached."""
        status = self.status
        if stop_at_goal and not status.has_goal:
            raise ValueError("this game has no goal to stop at: name one with `goal`")
        end = status.frames + whole("frames", frames, 0, LARGEST_UINT64)
        while status.frames < end and not (stop_at_goal and status.goal_reached):
            call("cw_playtest_run", self._handle, min(end - status.frames, FRAMES_BETWEEN_LOOKS))
            before, status = status, self.status
            if status.frames == before.frames:
                break
        return status

    def report(self, *, videos: bool = False, archive: bool = False, players: bool = True) -> PlaytestReport:
        """With `archive` it has "archive.cwa", which `resume` takes. `players` are the simulated ones."""
        parts = PAGE | (VIDEOS if videos else 0) | (ARCHIVE if archive else 0) | (PLAYERS if players else 0)
        return PlaytestReport(checked("cw_playtest_report", self._handle, parts))


def playtest(
    game: Playable, frames: int = 10_000_000, *, stop_at_goal: bool = False, **options: Any
) -> PlaytestReport:
    """A whole playtest. `options` are those of Playtest."""
    test = Playtest(game, **options)
    test.run(frames, stop_at_goal=stop_at_goal)
    return test.report()
