"""Generating games. Settings are those of docs/generate.md, such as `size="small"` or `hero_name="Aylin"`."""

import json
import os
from collections.abc import Mapping
from typing import Any, SupportsIndex, get_args

from . import blueprint as blueprints
from ._native import (
    CartwrightError,
    Handle,
    StrPath,
    Unchanging,
    call,
    check_seed,
    checked,
    decode,
    encode,
    take,
    to_json,
)
from .blueprint import Blueprint
from .files import Files, Media
from .project import Project, Rom, Verdict

Given = SupportsIndex | Mapping[str, Any] | StrPath
"""A seed, a blueprint, or a blueprint's file."""

PROJECT, NOTES, PICTURES, EVERYTHING = 1 << 0, 1 << 3, 1 << 4, 0xFFFF


class Game(Unchanging):
    """A generated game. A notebook shows its map."""

    def __init__(self, handle: Handle) -> None:
        self._handle = handle

    def __repr__(self) -> str:
        return f"<Game {self.title!r}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return generate, (self.blueprint,)

    @property
    def title(self) -> str:
        return decode(call("cw_game_title", self._handle))

    @property
    def blueprint(self) -> Blueprint:
        """A copy of every decision that made it."""
        return blueprints.read(self._handle.part("cw_game_blueprint"))

    @property
    def project(self) -> Project:
        return Project(self._handle.part("cw_game_project"))

    @property
    def rom(self) -> Rom:
        return Rom(self._handle.part("cw_game_rom"), self.project)

    def prove(self) -> Verdict:
        """Whether it can be won and cannot be softlocked. The proof runs once, and takes about a second."""
        verdict: Verdict = get_args(Verdict)[call("cw_game_prove", self._handle)]
        return verdict

    def solution(self) -> str | None:
        """Inputs that win it from power-on, if the proof finds some."""
        self.prove()
        inputs = call("cw_game_solution", self._handle)
        return take(call("cw_inputs_format", inputs)).decode() if inputs else None

    def metrics(self, *, prove: bool = True) -> dict[str, Any]:
        """As in game.json. What the proof measures is None until it has run."""
        if prove:
            self.prove()
        return dict(json.loads(take(call("cw_game_metrics", self._handle))))

    def map(self) -> Media:
        return Media(self._files(PICTURES)["map.png"], "image/png")

    def cover(self) -> Media:
        return Media(self._files(PICTURES)["cover.png"], "image/png")

    def files(self, *, prove: bool = True) -> Files:
        """What `cartwright generate` writes. With `prove`, a game that is not proved is refused."""
        if prove and self.prove() != "proved":
            why = decode(call("cw_game_proof_summary", self._handle))
            raise CartwrightError(f"the game was not proved winnable. {why}")
        return self._files(EVERYTHING)

    def save(self, folder: StrPath, *, prove: bool = True, force: bool = False) -> None:
        self.files(prove=prove).save(folder, force=force)

    def _files(self, parts: int) -> Files:
        return Files(checked("cw_game_files", self._handle, parts))

    def _repr_png_(self) -> bytes:
        return self.map().data


def parse_settings(settings: Mapping[str, object]) -> Handle:
    handle, text = Handle(call("cw_settings_new"), "cw_settings_free"), to_json(settings)
    checked("cw_settings_parse", handle, text, len(text), b"settings")
    return handle


class Generator(Unchanging):
    """Settings with their packs opened, for making many games. Threads may share one."""

    def __init__(self, **settings: object) -> None:
        self.__setstate__((settings,))

    def __getstate__(self) -> tuple[Mapping[str, object]]:
        return (self._settings,)

    def __setstate__(self, state: tuple[Mapping[str, object]]) -> None:
        (self._settings,) = state
        self._handle = Handle(
            checked("cw_generator_new", parse_settings(self._settings)), "cw_generator_free"
        )

    def generate(self, seed: SupportsIndex) -> Game:
        return _finished(checked("cw_generate", self._handle, check_seed(seed)), self._handle)


def _finished(pointer: int, generator: Handle) -> Game:
    handle = Handle(pointer, "cw_game_free", generator)
    blueprints.warn_of_changes(handle.part("cw_game_blueprint"))
    return Game(handle)


def _prepare(
    given: Given, seed: SupportsIndex | None, settings: Mapping[str, object]
) -> tuple[Handle, Handle]:
    """The generator and the blueprint."""
    if isinstance(given, Mapping | str | os.PathLike):
        blueprint = blueprints.parse(given)
    else:
        blueprint = blueprints.parse({"seed": check_seed(given)})
    if seed is not None:
        call("cw_blueprint_set_seed", blueprint, check_seed(seed))
    generator = checked("cw_generator_for", blueprint, parse_settings(settings))
    return Handle(generator, "cw_generator_free"), blueprint


def _planned(pointer: int) -> Blueprint:
    handle = Handle(pointer, "cw_blueprint_free")
    blueprints.warn_of_changes(handle)
    return blueprints.read(handle)


def generate(given: Given = 1, /, *, seed: SupportsIndex | None = None, **settings: object) -> Game:
    """The game of a seed or a blueprint. `seed` and `settings` win over the blueprint's own."""
    generator, blueprint = _prepare(given, seed, settings)
    return _finished(checked("cw_generate_from", generator, blueprint), generator)


def plan(given: Given = 1, /, *, seed: SupportsIndex | None = None, **settings: object) -> Blueprint:
    """The whole blueprint of the game that `generate` would make."""
    return _planned(checked("cw_plan", *_prepare(given, seed, settings)))


def reroll(given: Given, part: str, /, **settings: object) -> Blueprint:
    """The whole blueprint with one part made anew: any id, or "story", "map" or "music"."""
    return _planned(checked("cw_reroll", *_prepare(given, None, settings), encode(part)))
