"""Evolving blueprints towards a goal. docs/search.md says how it works."""

import ctypes
import json
import math
import re
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from . import _signatures
from ._native import (
    LARGEST_UINT64,
    CartwrightError,
    Handle,
    StrPath,
    check_seed,
    check_threads,
    checked,
    encode,
    encode_all,
    take,
    whole,
)
from ._signatures import FITNESS, REPORT, Buffer, SearchOptions
from .blueprint import Blueprint
from .files import Media
from .games import Game, generate, parse_settings


@dataclass(frozen=True)
class SearchProgress:
    total: int
    done: int
    failed: int
    elites: int
    best_score: float
    finished: bool


@dataclass(frozen=True)
class Elite:
    """A proved game that the search kept."""

    score: float | None
    cell: tuple[float | str, ...]
    """Its place in the grid, if there is one."""
    metrics: dict[str, Any]
    blueprint_path: Path
    map_path: Path

    def blueprint(self) -> Blueprint:
        return Blueprint.open(self.blueprint_path)

    def game(self) -> Game:
        return generate(self.blueprint_path)

    def map(self) -> Media:
        return Media(self.map_path.read_bytes(), "image/png")

    def _repr_png_(self) -> bytes:
        return self.map().data


class SearchResults:
    """What the search in a folder has found. A notebook shows its page."""

    def __init__(self, folder: StrPath) -> None:
        results = Buffer()
        checked("cw_search_read", encode(folder), ctypes.byref(results))
        self.folder = Path(folder).absolute()
        self.data: dict[str, Any] = json.loads(take(results))
        """results.json."""
        self.elites = [
            Elite(
                each["score"],
                tuple(each.get("cell") or ()),
                each["metrics"],
                self.folder / each["blueprint"],
                self.folder / each["map"],
            )
            for each in self.data["elites"]
        ]
        """Best first."""

    def __repr__(self) -> str:
        return f"<SearchResults: {len(self.elites)} elites of {self.data['games']} games>"

    @property
    def best(self) -> Elite | None:
        return self.elites[0] if self.elites else None

    def page(self) -> Media:
        """report.html, with its pictures inside it."""

        def inline(source: re.Match[str]) -> str:
            return f'src="{Media((self.folder / source[1]).read_bytes(), "image/png").url()}"'

        page = (self.folder / "report.html").read_text("utf-8")
        return Media(re.sub(r'src="((?:best|elites)/\w+\.png)"', inline, page).encode(), "text/html")

    def _repr_html_(self) -> str | None:
        return self.page()._repr_html_()


class _Callbacks:
    """Exceptions cannot pass through C, so the first is kept, and the search is told to stop."""

    def __init__(
        self,
        fitness: Callable[[Game], float | None] | None,
        progress: Callable[[SearchProgress], object] | None,
    ) -> None:
        self._fitness, self._progress = fitness, progress
        self.failures: list[BaseException] = []
        self.stopped = threading.Event()

    def score(self, game: int, score: Any, context: object, error: Any) -> bool:
        lent = Handle(game, None)
        try:
            value = self._fitness(Game(lent)) if self._fitness else None
            score[0] = math.nan if value is None else float(value)
            return True
        except BaseException as failure:
            self.failures.append(failure)
            error.contents.message = b"the fitness function failed"
            return False
        finally:
            lent.give_up("a fitness function has its game only until it returns: keep game.blueprint instead")

    def report(self, progress: Any, context: object) -> bool:
        now: _signatures.SearchProgress = progress.contents
        try:
            if self._progress:
                self._progress(
                    SearchProgress(*(getattr(now, field.name) for field in fields(SearchProgress)))
                )
        except BaseException as failure:
            self.failures.append(failure)
        return not self.failures and not self.stopped.is_set()


def search(
    folder: StrPath,
    *,
    where: str | Iterable[str] = (),
    maximize: str | None = None,
    minimize: str | None = None,
    map: str | Iterable[str] | None = None,
    fitness: Callable[[Game], float | None] | str | None = None,
    games: int | None = None,
    seed: int = 1,
    population: int | None = None,
    playtest_frames: int | None = None,
    jobs: int | None = None,
    force: bool = False,
    progress: Callable[[SearchProgress], object] | None = None,
    **settings: object,
) -> SearchResults:
    """Begins or resumes the search in `folder`, as `cartwright search` does.

    `fitness` is a command, or a function that scores a proved game and may be called on several threads at
    once. None from it rejects the game.
    """
    callbacks = _Callbacks(None if isinstance(fitness, str) else fitness, progress)
    options = SearchOptions(
        where=encode_all(where),
        maximize=encode(maximize),
        minimize=encode(minimize),
        map=encode(map if map is None or isinstance(map, str) else ",".join(map)),
        games=0 if games is None else whole("games", games, 1, LARGEST_UINT64),
        seed=check_seed(seed),
        population=0 if population is None else whole("population", population, 1),
        playtest_frames=0
        if playtest_frames is None
        else whole("playtest_frames", playtest_frames, 1, LARGEST_UINT64),
        jobs=check_threads("jobs", jobs),
        force=force,
        report=REPORT(callbacks.report),
    )
    if isinstance(fitness, str):
        options.fitness_command = encode(fitness)
    elif fitness is not None:
        options.fitness = FITNESS(callbacks.score)
    arguments = (parse_settings(settings), ctypes.byref(options), encode(folder))
    # On a thread of its own, so that this one is free to take Ctrl-C.
    with ThreadPoolExecutor(1) as pool:
        try:
            running = pool.submit(checked, "cw_search_run", *arguments)
            while not running.done():
                wait([running], 0.1)  # A wait without end misses a signal that went to another thread.
            running.result()
        except CartwrightError:
            if not callbacks.failures:
                raise
        finally:
            callbacks.stopped.set()
    if callbacks.failures:
        raise callbacks.failures[0]
    return SearchResults(folder)
