"""The Gymnasium environment. docs/environment.md describes it."""

import ctypes
import operator
import os
from collections.abc import Callable, Mapping
from typing import Any, SupportsIndex, get_args

import gymnasium
import numpy as np
from numpy.typing import NDArray

from ._native import call, check_seed, choice, load, take, whole
from ._signatures import STATUS
from .emulator import (
    BUTTONS,
    DIRECTIONS,
    Emulator,
    Inputs,
    Observation,
    Playable,
    Setup,
    layout,
    parse_inputs,
)
from .games import Game, Generator, generate

ACTIONS = ("none", *BUTTONS)
ACTION_COUNT = len(ACTIONS)
RESTART = 255
MOST_STEPS = 100_000
COLOUR_RAM_SIZE, MONOCHROME_RAM_SIZE = 0x8000, 0x2000

Info = dict[str, Any]
Array = NDArray[Any]

# Several times quicker than an array's `ctypes.data`.
_first_byte, _reference = ctypes.c_char.from_buffer, ctypes.byref


class Seed(int):
    """Gymnasium's vector environments gather plain ints as int64, which is too small for half the seeds."""


class CartwrightEnv(gymnasium.Env[Array, np.int64]):
    """`reset(seed=N)` plays the game of `cartwright generate --seed N`; without a seed it draws one.

    `settings` are those of a settings file, such as `size="small"`. With `game`, every episode is of that one
    game: a seed, a blueprint, or any ROM or project. `reward` and `until` are called after each step, with
    the environment and the step's info. The first replaces the reward, and the second can end the episode.
    """

    metadata = {"render_modes": ["rgb_array"], "render_fps": 7.5}

    def __init__(
        self,
        render_mode: str | None = None,
        frames_per_step: int = 8,
        *,
        game: SupportsIndex | Mapping[str, Any] | Playable | None = None,
        observation: Observation = "screen",
        reward: "Callable[[CartwrightEnv, Info], float] | None" = None,
        until: "Callable[[CartwrightEnv, Info], bool] | None" = None,
        goal: str | None = None,
        start: Inputs | None = None,
        monochrome: bool = False,
        **settings: object,
    ) -> None:
        choice("render_mode", render_mode, [None, *self.metadata["render_modes"]])
        choice("observation", observation, get_args(Observation))
        frames_per_step = whole("frames_per_step", frames_per_step, 2)
        for name, function in (("reward", reward), ("until", until)):
            if function is not None and not callable(function):
                raise TypeError(f"{name} is a function of the environment and its info, not {function!r}")
        if "seed" in settings:
            raise TypeError("give the seed to reset(seed=N), or hold one game with game=N")
        opening = None if start is None else take(call("cw_inputs_format", parse_inputs(start))).decode()
        self.render_mode = render_mode
        self.metadata = {**self.metadata, "render_fps": 60 / frames_per_step}
        self._setup = Setup(observation, frames_per_step, opening, goal, monochrome)
        self._reward, self._until = reward, until
        self._generator = Generator(**settings) if game is None else None
        self._loaded: Emulator | None = None
        self._playing: Emulator | None = None  # The same, from the first reset on.
        self._game_seed: Seed | None = None
        if game is not None:
            self._hold(game, settings)

        ram_size = MONOCHROME_RAM_SIZE if monochrome else COLOUR_RAM_SIZE
        self._shape, self._dtype, most = layout(
            observation, len(self._loaded.ram) if self._loaded else ram_size
        )
        self.observation_space = gymnasium.spaces.Box(0, most, self._shape, self._dtype)
        self.action_space = gymnasium.spaces.Discrete(ACTION_COUNT)
        self._bind()

    def _hold(self, game: SupportsIndex | Mapping[str, Any] | Playable, settings: Mapping[str, Any]) -> None:
        is_blueprint_file = isinstance(game, str | os.PathLike) and os.fspath(game).lower().endswith(".json")
        if isinstance(game, SupportsIndex | Mapping) or (
            is_blueprint_file and isinstance(game, str | os.PathLike)
        ):
            game = generate(game, **settings)
        elif settings:
            raise TypeError(f"the game is made already, so these have no effect: {', '.join(settings)}")
        if isinstance(game, Game):
            self._game_seed = Seed(game.metrics(prove=False)["seed"])
        self._loaded = Emulator._with_setup(game, self._setup)

    def _bind(self) -> None:
        # Looked up afresh, and so without the argument types, whose checks would slow every step.
        self._step = load()["cw_env_step"]
        self._step.restype = None
        self._status = ctypes.create_string_buffer(STATUS.size)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in ("_step", "_status")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._bind()

    @property
    def emulator(self) -> Emulator:
        """The machine that the episode runs on."""
        if self._playing is None:
            raise gymnasium.error.ResetNeeded("there is no game yet: call reset()")
        return self._playing

    @property
    def variables(self) -> dict[str, int]:
        return self.emulator.variables

    @property
    def ram(self) -> NDArray[np.uint8]:
        """Work RAM from address 0xC000, as a read-only view that changes as the game runs."""
        return self.emulator.ram

    @property
    def steps(self) -> int:
        """In this episode."""
        return int(self.emulator._status()[2])

    def observe(self, kind: Observation | None = None) -> Array:
        """The present observation, of any kind."""
        return self.emulator.observe(kind or self._setup.observation)

    def snapshot(self) -> bytes:
        """The machine and the episode, for `restore` on any environment that is playing the same game."""
        return self.emulator.snapshot()

    def restore(self, snapshot: bytes) -> tuple[Array, Info]:
        self.emulator.restore(snapshot)
        return self.observe(), self._describe(self.emulator, self.emulator._status())

    def _describe(self, emulator: Emulator, status: tuple[Any, ...]) -> Info:
        _, progress, _, scene, x, y, direction, talking, _ = status
        scene_id, scene_name = emulator._scene_labels[scene]
        return {
            "game_seed": self._game_seed,
            "title": emulator.title,
            "scene": scene_id,
            "scene_name": scene_name,
            "position": (x, y),
            "direction": DIRECTIONS[direction],
            "talking": talking,
            "progress": progress,
        }

    def _own_reward(self, function: "Callable[[CartwrightEnv, Info], float]", info: Info) -> float:
        reward = function(self, info)
        try:
            return float(reward)
        except (TypeError, ValueError):
            raise TypeError(f"the reward function gave {reward!r}, which is not a number") from None

    def _choose_game(self, seed: int | None) -> Emulator:
        """All of a reset but the restart."""
        seed = None if seed is None else check_seed(seed)
        if not self._generator and not self._loaded:
            raise gymnasium.error.ClosedEnvironmentError("the environment has been closed")
        super().reset(seed=seed)
        if self._generator:
            wanted = Seed(self.np_random.integers(1 << 32) if seed is None else seed)
            if wanted != self._game_seed:
                self._loaded = Emulator._with_setup(self._generator.generate(wanted), self._setup)
                self._game_seed = wanted
        self._playing = self._loaded
        return self.emulator

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Array, Info]:
        emulator = self._choose_game(seed)
        self._step(emulator._pointer, RESTART, None, self._status)
        return self.observe(), self._describe(emulator, STATUS.unpack(self._status))

    def step(self, action: SupportsIndex) -> tuple[Array, float, bool, bool, Info]:
        emulator = self._playing or self.emulator
        try:
            number = operator.index(action)
        except TypeError:
            number = -1
        if not 0 <= number < ACTION_COUNT:
            raise ValueError(f"{action!r} is not an action: they are 0 to {ACTION_COUNT - 1}")
        observation = np.empty(self._shape, self._dtype)
        self._step(emulator._pointer, number, _reference(_first_byte(observation)), self._status)
        status = STATUS.unpack(self._status)
        info = self._describe(emulator, status)
        reward = status[0] if self._reward is None else self._own_reward(self._reward, info)
        terminated = status[8] or (self._until is not None and bool(self._until(self, info)))
        return observation, reward, terminated, False, info

    def render(self) -> Any:
        return self.observe("screen") if self.render_mode == "rgb_array" else None

    def close(self) -> None:
        self._generator = self._loaded = self._playing = None

    def _repr_png_(self) -> bytes | None:
        return self._playing._repr_png_() if self._playing else None
