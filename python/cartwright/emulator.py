"""The Game Boy, frame by frame. docs/emulator.md says what it does and how exactly."""

import copy
import ctypes
import functools
import os
from dataclasses import dataclass
from typing import Any, Literal, get_args

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._native import (
    CartwrightError,
    Handle,
    StrPath,
    call,
    checked,
    choice,
    decode,
    encode,
    take,
    texts,
    warn,
    whole,
)
from ._signatures import STATUS, Buffer, EnvOptions, RecordOptions
from .files import Media
from .games import Game
from .project import Project, Rom

Playable = Game | Project | Rom | bytes | StrPath
"""Bytes are a ROM's. A path is that of a ROM or of a project."""

Inputs = StrPath
"""The text of an inputs file, as a `str`, or a `Path` to one."""

Observation = Literal["screen", "shades", "tiles", "ram"]
Memory = Literal["work", "high", "video", "sprites", "cartridge", "rom"]
State = Literal["running", "crashed", "hung"]

BUTTONS = ("right", "left", "up", "down", "a", "b", "select", "start")
DIRECTIONS = (None, "down", "left", None, "right", None, None, None, "up") + (None,) * 247
MEDIA_TYPES = {"gif": "image/gif", "mp4": "video/mp4", "wav": "audio/wav"}
LARGEST_SCALE = 8


@dataclass(frozen=True)
class Setup:
    """cw_env_options."""

    observation: Observation = "screen"
    frames_per_step: int = 8
    opening: str | None = None
    goal: str | None = None
    monochrome: bool = False


def parse_inputs(inputs: Inputs) -> Handle:
    if isinstance(inputs, str):
        text = inputs.encode()
        return Handle(checked("cw_inputs_parse", text, len(text), b"inputs"), "cw_inputs_free")
    return Handle(checked("cw_inputs_read", encode(inputs)), "cw_inputs_free")


@functools.lru_cache
def _button_bits(buttons: str) -> int:
    names = {name.strip() for name in buttons.lower().split("+")} - {"", "-", "none"}
    return sum(1 << choice("a button", name, BUTTONS) for name in names)


def layout(kind: Observation, ram_size: int) -> tuple[tuple[int, ...], type[np.integer[Any]], int]:
    """The shape of an observation, its type and its largest value."""
    if kind == "tiles":
        return (18, 20, 2), np.int16, 32767
    if kind == "shades":
        return (144, 160), np.uint8, 3
    return ((ram_size,) if kind == "ram" else (144, 160, 3)), np.uint8, 255


class Emulator:
    """Any ROM or project, at power-on. A notebook shows its screen. It can be copied and pickled."""

    title: str
    scenes: dict[str, str]
    """Their names, by id. Like `variables`, it is empty for a game whose insides are unknown."""

    def __init__(self, game: Playable, *, monochrome: bool = False) -> None:
        self._load(game, Setup(opening="", monochrome=monochrome))

    @classmethod
    def _with_setup(cls, game: Playable, setup: Setup) -> "Emulator":
        emulator = cls.__new__(cls)
        emulator._load(game, setup)
        return emulator

    def _load(self, game: Playable, setup: Setup) -> None:
        opening = None if setup.opening is None else parse_inputs(setup.opening)
        options = EnvOptions(
            observation=get_args(Observation).index(setup.observation),
            frames_per_step=setup.frames_per_step,
            opening=opening.pointer if opening else None,
            model=setup.monochrome,
            goal=encode(setup.goal),
        )
        if isinstance(game, str | os.PathLike):
            pointer = checked("cw_env_open", encode(game), ctypes.byref(options))
        else:
            rom = game.rom if isinstance(game, Game) else game.build() if isinstance(game, Project) else game
            if isinstance(rom, Rom):
                options.project = rom.project._handle.pointer
            elif not isinstance(rom, bytes | bytearray | memoryview):
                raise TypeError(f"a game is a Game, a Project, a Rom, a ROM's bytes or a path, not {game!r}")
            data = bytes(rom)
            pointer = checked("cw_env_new", data, len(data), ctypes.byref(options))
        self._attach(pointer)
        if warning := call("cw_env_warning", self._handle):
            warn([decode(warning)])
        self._setup = setup
        # What a pickle loads again: the ROM itself, unless that needs the symbol file beside it.
        self._source: bytes | str = _native.copy(call("cw_env_rom", self._handle).contents)
        if isinstance(game, str | os.PathLike) and call("cw_env_uses_symbols", self._handle):
            self._source = os.path.abspath(game)
        self.title = decode(call("cw_env_title", self._handle))
        ids, names = texts("cw_env_scene_id", self._handle), texts("cw_env_scene_name", self._handle)
        self.scenes = dict(zip(ids, names, strict=True))
        # By the library's number for a scene, where -1 is none.
        self._scene_labels: list[tuple[str | None, str | None]] = [
            *zip(ids, names, strict=True),
            (None, None),
        ]
        self._variable_names = texts("cw_env_variable_name", self._handle)

    def _attach(self, pointer: int) -> None:
        self._handle = Handle(pointer, "cw_env_free")
        self._pointer = ctypes.c_void_p(pointer)
        self._emu = self._handle.part("cw_env_emu")
        self._ram = self.memory("work")

    def __copy__(self) -> "Emulator":
        clone = Emulator.__new__(Emulator)
        clone.__dict__.update(self.__dict__)
        clone._attach(call("cw_env_clone", self._handle))
        return clone

    def __deepcopy__(self, memo: object) -> "Emulator":
        return copy.copy(self)

    def __getstate__(self) -> dict[str, Any]:
        return {
            "game": self._source,
            "setup": vars(self._setup),
            "title": self.title,
            "variables": self._variable_names,
            "snapshot": self.snapshot(),
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._load(state["game"], Setup(**state["setup"]))
        self.restore(state["snapshot"])
        self.title, self._variable_names = state["title"], state["variables"]

    def __repr__(self) -> str:
        return f"<Emulator of {self.title!r} at frame {self.frames}>"

    def step(self, frames: int = 1, buttons: str = "") -> State:
        """Holds buttons, such as "a+right"."""
        call("cw_emu_step", self._emu, whole("frames", frames), _button_bits(buttons))
        return self.state

    def play(self, inputs: Inputs) -> State:
        call("cw_emu_play", self._emu, parse_inputs(inputs))
        return self.state

    def reset(self) -> None:
        """Switches off and on. The saved game is kept."""
        call("cw_emu_reset", self._emu)

    def set_video(self, on: bool) -> None:
        """Draws each step's last frame line by line, for games that change something part-way down."""
        call("cw_emu_set_video", self._emu, on)

    @property
    def state(self) -> State:
        state: State = get_args(State)[call("cw_emu_status", self._emu)]
        return state

    @property
    def frames(self) -> int:
        return int(call("cw_emu_frames", self._emu))

    def _status(self) -> tuple[Any, ...]:
        status = ctypes.create_string_buffer(STATUS.size)
        call("cw_env_get_status", self._handle, status)
        return STATUS.unpack(status)

    @property
    def scene(self) -> str | None:
        """Its id, or None where that is unknown."""
        return self._scene_labels[int(self._status()[3])][0]

    @property
    def position(self) -> tuple[int, int] | None:
        """The player's tile, or None where that is unknown."""
        scene, x, y = self._status()[3:6]
        return None if scene < 0 else (x, y)

    @property
    def variables(self) -> dict[str, int]:
        """By the project's names for them, or by id where there is only the ROM."""
        values = np.empty(len(self._variable_names), np.int16)
        call("cw_env_read_variables", self._handle, values.ctypes.data)
        return dict(zip(self._variable_names, values.tolist(), strict=True))

    @property
    def ram(self) -> NDArray[np.uint8]:
        """Work RAM, from address 0xC000, as `memory` gives it."""
        return self._ram

    def memory(self, kind: Memory) -> NDArray[np.uint8]:
        """A read-only view with all the banks in order. It changes as the game runs."""
        size = ctypes.c_size_t()
        address = call(
            "cw_emu_memory", self._emu, choice("a memory", kind, get_args(Memory)), ctypes.byref(size)
        )
        if not address:
            return np.empty(0, np.uint8)
        contents: Any = (ctypes.c_uint8 * size.value).from_address(address)
        contents.owner = self._handle
        return np.frombuffer(memoryview(contents).toreadonly(), np.uint8)

    def read(self, address: int) -> int:
        return int(call("cw_emu_read", self._emu, whole("an address", address, 0, 0xFFFF)))

    def write(self, address: int, value: int) -> None:
        """As the processor would, so it can also select a bank or set a hardware register."""
        call(
            "cw_emu_write", self._emu, whole("an address", address, 0, 0xFFFF), whole("a byte", value, 0, 255)
        )

    @property
    def battery(self) -> bytes:
        """The saved game, as in a .sav file. It can be set."""
        size = ctypes.c_size_t()
        address = call("cw_emu_battery", self._emu, ctypes.byref(size))
        return ctypes.string_at(address, size.value) if address else b""

    @battery.setter
    def battery(self, data: bytes) -> None:
        if not call("cw_emu_set_battery", self._emu, data, len(data)):
            raise CartwrightError(f"this cartridge saves {len(self.battery)} bytes, not {len(data)}")

    def observe(self, kind: Observation = "screen") -> NDArray[Any]:
        """A new array. docs/environment.md describes each kind."""
        number = choice("an observation", kind, get_args(Observation))
        shape, dtype, _ = layout(kind, len(self._ram))
        observation = np.empty(shape, dtype)
        call("cw_env_observe", self._handle, number, observation.ctypes.data)
        return observation

    def screenshot(self, scale: int = 2) -> Media:
        return Media(
            take(call("cw_screenshot", self._emu, whole("scale", scale, 1, LARGEST_SCALE))), "image/png"
        )

    def record(
        self,
        inputs: Inputs,
        format: Literal["gif", "mp4", "wav"] = "gif",
        *,
        skip: int = 0,
        speed: int = 1,
        scale: int | None = None,
    ) -> Media:
        """Plays `inputs` on a copy of the machine, and records all but the first `skip` frames."""
        number, file = choice("format", format, list(MEDIA_TYPES)), Buffer()
        options = RecordOptions(whole("skip", skip), whole("speed", speed, 1))
        if scale is not None:
            options.scale = whole("scale", scale, 1, LARGEST_SCALE)
        checked(
            "cw_record", self._emu, parse_inputs(inputs), number, ctypes.byref(options), ctypes.byref(file)
        )
        return Media(take(file), MEDIA_TYPES[format])

    def snapshot(self) -> bytes:
        return take(call("cw_env_snapshot", self._handle))

    def restore(self, snapshot: bytes) -> None:
        """Refuses, with nothing changed, what is not a snapshot of this ROM."""
        data = memoryview(snapshot).tobytes()
        checked("cw_env_restore", self._handle, data, len(data))

    def _repr_png_(self) -> bytes:
        return self.screenshot().data
