"""A generated RPG, played from its screen."""

import contextlib
import ctypes
import enum
import json
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from .library import checked, load

Screen = NDArray[np.uint8]

ACTIONS = ("none", "right", "left", "up", "down", "a", "b", "select", "start")
BUTTONS = {name: 1 << bit for bit, name in enumerate(ACTIONS[1:])} | {"none": 0}
DIRECTIONS = {1: "down", 2: "left", 4: "right", 8: "up"}
SCREEN_SHAPE = (144, 160, 3)
MODEL_AUTO = WORK_RAM = 0
MOST_OPENING_PRESSES = 10_000


class Field(enum.IntEnum):
    """cw_game_field."""

    SCENE, X, Y, DIRECTION, CHANGING, SCRIPT, BOX = range(7)


class CartwrightEnv(gymnasium.Env[Screen, np.int64]):
    """`reset(seed=N)` plays the game of `cartwright generate --seed N`; without a seed it draws one.

    `settings` are those of a settings file, such as `size="small"`.
    """

    metadata = {"render_modes": ["rgb_array"], "render_fps": 7.5}

    def __init__(self, render_mode: str | None = None, frames_per_step: int = 8, **settings: object) -> None:
        if frames_per_step < 2:
            raise ValueError("frames_per_step is at least 2: one to press a button and one to let it go")
        self.render_mode = render_mode
        self.metadata = {**self.metadata, "render_fps": 60 / frames_per_step}
        self.action_space = gymnasium.spaces.Discrete(len(ACTIONS))
        self.observation_space = gymnasium.spaces.Box(0, 255, SCREEN_SHAPE, np.uint8)
        self._frames = frames_per_step
        self._library = load()
        self._episode = contextlib.ExitStack()
        self._emu = self._info = self._ram = self._game_seed = 0
        self._visited: set[int] = set()
        self._generator = self._open_generator(json.dumps(settings, default=str).encode())

    def _open_generator(self, text: bytes) -> int:
        settings = self._library.cw_settings_new()
        try:
            checked("cw_settings_parse", settings, text, len(text), b"settings")
            return checked("cw_generator_new", settings)
        finally:
            self._library.cw_settings_free(settings)

    def _insert_game(self, seed: int) -> None:
        self._eject()
        game = checked("cw_generate", self._generator, seed)
        self._episode.callback(self._library.cw_game_free, game)
        rom = self._library.cw_rom_bytes(self._library.cw_game_rom(game)).contents
        self._info = checked("cw_game_info_read", rom.data, rom.size)
        self._episode.callback(self._library.cw_game_info_free, self._info)
        self._emu = checked("cw_emu_new", rom.data, rom.size, MODEL_AUTO)
        self._episode.callback(self._library.cw_emu_free, self._emu)
        self._ram = self._library.cw_emu_memory(self._emu, WORK_RAM, ctypes.byref(ctypes.c_size_t()))
        self._game_seed = seed

    def _eject(self) -> None:
        self._episode.close()
        self._emu = 0

    def _value(self, field: Field) -> int:
        return int(self._library.cw_game_info_value(self._info, field, self._ram))

    def _press(self, buttons: int) -> None:
        """Lets go for the last frame, so that the same action twice is two presses."""
        self._library.cw_emu_step(self._emu, self._frames - 1, buttons)
        self._library.cw_emu_step(self._emu, 1, 0)

    def _skip_opening(self) -> None:
        self._library.cw_emu_step(self._emu, 60, 0)
        for _ in range(MOST_OPENING_PRESSES):
            if not self._value(Field.SCRIPT) and not self._value(Field.CHANGING):
                return
            self._library.cw_emu_step(self._emu, 2, BUTTONS["a" if self._value(Field.BOX) else "start"])
            self._library.cw_emu_step(self._emu, 2, 0)

    def _progress(self) -> float:
        if self._library.cw_game_info_ending(self._info) in self._visited:
            return 1.0
        return (len(self._visited) - 1) / int(self._library.cw_game_info_scene_count(self._info))

    def _describe(self) -> dict[str, Any]:
        scene = self._value(Field.SCENE)
        return {
            "game_seed": self._game_seed,
            "title": self._library.cw_game_info_title(self._info).decode(),
            "scene": self._library.cw_game_info_scene_id(self._info, scene).decode(),
            "scene_name": self._library.cw_game_info_scene_name(self._info, scene).decode(),
            "position": (self._value(Field.X), self._value(Field.Y)),
            "direction": DIRECTIONS[self._value(Field.DIRECTION)],
            "talking": bool(self._value(Field.BOX)),
            "progress": self._progress(),
        }

    def _screen(self) -> Screen:
        if not self._emu:
            raise gymnasium.error.ResetNeeded("there is no game yet: call reset()")
        screen = np.empty(SCREEN_SHAPE, np.uint8)
        self._library.cw_emu_screen_rgb(self._emu, screen.ctypes.data)
        return screen

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Screen, dict[str, Any]]:
        super().reset(seed=seed)
        if not self._generator:
            raise gymnasium.error.ClosedEnvironmentError("the environment has been closed")
        self._insert_game(int(self.np_random.integers(1 << 32)) if seed is None else seed)
        self._skip_opening()
        self._visited = {self._value(Field.SCENE)}
        return self._screen(), self._describe()

    def step(self, action: np.int64) -> tuple[Screen, float, bool, bool, dict[str, Any]]:
        if not self._emu:
            raise gymnasium.error.ResetNeeded("there is no game yet: call reset()")
        if not self.action_space.contains(action):
            raise ValueError(f"{action!r} is not an action: they are 0 to {len(ACTIONS) - 1}")
        before = self._progress()
        self._press(BUTTONS[ACTIONS[action]])
        self._visited.add(self._value(Field.SCENE))
        progress = self._progress()
        return self._screen(), progress - before, progress == 1.0, False, self._describe()

    def render(self) -> Any:
        return self._screen() if self.render_mode == "rgb_array" else None

    def close(self) -> None:
        self._eject()
        self._library.cw_generator_free(self._generator)
        self._generator = 0
