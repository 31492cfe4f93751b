"""Making a GB Studio project from nothing. docs/builder.md is the guide, and docs/events.md has the events.

Things are known by the names that you give them, and places are in tiles. A mistake raises CartwrightError.
"""

import ctypes
import os
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._native import LARGEST_INT, CartwrightError, Handle, StrPath, call, checked, decode, encode, whole
from ._signatures import Arg
from .project import Project

Value = str | float | Sequence[str | float]
"""A list gives an argument several values, such as the pages of a text."""

BACKGROUND, SPRITE, SONG = range(3)
CLEAR = 4


def _args(values: Mapping[str, Value]) -> "ctypes.Array[Arg]":
    args = [
        Arg(encode(key), encode(each), 0) if isinstance(each, str) else Arg(encode(key), None, each)
        for key, value in values.items()
        for each in (value if isinstance(value, list | tuple) else [value])
    ]
    return (Arg * (len(args) + 1))(*args)


def _tiles(*numbers: int) -> list[int]:
    return [whole("a place or a size", number, -LARGEST_INT) for number in numbers]


class _Part:
    def __init__(self, builder: Handle, pointer: int) -> None:
        self._builder = builder
        self._handle = Handle(pointer, None, builder)

    def _call(self, function: str, *arguments: object) -> Any:
        result = call(function, self._handle, *arguments)
        if mistake := call("cw_builder_mistake", self._builder):
            raise CartwrightError(decode(mistake))
        return result


class Script(_Part):
    def add(self, event: str, /, **arguments: Value) -> "Event":
        """Adds an event to the end, as in `add("TEXT", text="Mrrp.")`."""
        return Event(self._builder, self._call("cw_script_add", encode(event), _args(arguments)))


class Event(_Part):
    def branch(self, name: str) -> Script:
        """One of the scripts inside it, such as "true" or "false" of a test."""
        return Script(self._builder, self._call("cw_event_branch", encode(name)))


class Actor(_Part):
    @property
    def script(self) -> Script:
        """It runs when the player talks to the actor."""
        return Script(self._builder, self._call("cw_actor_script"))

    @property
    def start_script(self) -> Script:
        return Script(self._builder, self._call("cw_actor_start_script"))


class Scene(_Part):
    @property
    def script(self) -> Script:
        """It runs when the scene is entered."""
        return Script(self._builder, self._call("cw_scene_script"))

    def set_walls(self, x: int, y: int, width: int = 1, height: int = 1, *, solid: bool = True) -> None:
        self._call("cw_scene_set_walls", *_tiles(x, y, width, height), solid)

    def set_start(self, x: int, y: int, direction: str = "down") -> None:
        self._call("cw_scene_set_start", *_tiles(x, y), encode(direction))

    def set_ending(self) -> None:
        """Reaching this scene wins the game."""
        self._call("cw_scene_set_ending")

    def add_actor(self, name: str, sprite: str, x: int, y: int, **options: Value) -> Actor:
        actor = self._call("cw_scene_add_actor", encode(name), encode(sprite), *_tiles(x, y), _args(options))
        return Actor(self._builder, actor)

    def add_trigger(self, name: str, x: int, y: int, width: int = 2, height: int = 1) -> Script:
        """Its script runs at each step that the player takes inside the area."""
        script = self._call("cw_scene_add_trigger", encode(name), *_tiles(x, y, width, height))
        return Script(self._builder, script)


class Builder(_Part):
    """A picture is a PNG's path, or rows of shades from 0 (white) to 3 (black), with 4 for clear."""

    def __init__(self, name: str, author: str = "") -> None:
        builder = Handle(call("cw_builder_new", encode(name), encode(author)), "cw_builder_free")
        super().__init__(builder, builder.pointer)

    def _add_picture(self, kind: int, name: str, picture: StrPath | ArrayLike) -> None:
        if isinstance(picture, str | os.PathLike):
            self._call("cw_builder_add_file", kind, encode(name), encode(picture))
            return
        shades = np.asarray(picture)
        if shades.ndim != 2 or not np.isin(shades, range(CLEAR + 1)).all():
            raise ValueError(f"the picture {name!r} must be rows of whole numbers from 0 to {CLEAR}")
        height, width = shades.shape
        self._call(
            "cw_builder_add_picture", kind, encode(name), width, height, shades.astype(np.uint8).tobytes()
        )

    def add_background(self, name: str, picture: StrPath | ArrayLike) -> None:
        self._add_picture(BACKGROUND, name, picture)

    def add_sprite(self, name: str, picture: StrPath | ArrayLike) -> None:
        self._add_picture(SPRITE, name, picture)

    def add_song(self, name: str, path: StrPath) -> None:
        self._call("cw_builder_add_file", SONG, encode(name), encode(path))

    def add_variable(self, name: str) -> None:
        self._call("cw_builder_add_variable", encode(name))

    def set_player(self, sprite: str) -> None:
        self._call("cw_builder_set_player", encode(sprite))

    def set_colours(self, white: int, light: int, dark: int, black: int) -> None:
        """The four shades on a Game Boy Color, as 0xRRGGBB."""
        colours = [whole("a colour", colour, 0, 0xFFFFFF) for colour in (white, light, dark, black)]
        self._call("cw_builder_set_colours", (ctypes.c_uint32 * 4)(*colours))

    def add_scene(self, name: str, background: str) -> Scene:
        return Scene(self._builder, self._call("cw_builder_add_scene", encode(name), encode(background)))

    def finish(self) -> Project:
        """Checks that every name leads somewhere. The builder cannot be used afterwards."""
        builder = self._builder.give_up("this builder has been finished")
        return Project(Handle(checked("cw_builder_finish", builder), "cw_project_free"))
