"""Many environments that the library steps in one call, on threads."""

import copy
import ctypes
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike

from ._native import LARGEST_UINT64, Handle, call, check_seed, check_threads, load, whole
from ._signatures import STATUS, STATUS_FIELDS
from .emulator import DIRECTIONS
from .env import ACTION_COUNT, MOST_STEPS, RESTART, Array, CartwrightEnv, Info

STATUS_TYPE = np.dtype(
    {"names": list(STATUS_FIELDS), "formats": list(STATUS_FIELDS.values()), "itemsize": STATUS.size}
)
DIRECTION_NAMES = np.array(DIRECTIONS, object)


class CartwrightVectorEnv(gymnasium.vector.VectorEnv[Array, ArrayLike, Array]):
    """`num_envs` environments with the same `arguments`, which are those of CartwrightEnv.

    It gives the results of Gymnasium's SyncVectorEnv over them. An episode that has ended begins again at the
    next step, which ignores its action. `threads` is by default one for each core.
    """

    def __init__(
        self,
        num_envs: int,
        *,
        threads: int | None = None,
        max_episode_steps: int | None = MOST_STEPS,
        **arguments: Any,
    ) -> None:
        self.envs: list[CartwrightEnv] = []  # Gymnasium closes even one whose arguments were refused.
        self.num_envs = whole("num_envs", num_envs, 1)
        self._threads = min(check_threads("threads", threads) or len(os.sched_getaffinity(0)), self.num_envs)
        self._most_steps = LARGEST_UINT64
        if max_episode_steps is not None:
            self._most_steps = whole("max_episode_steps", max_episode_steps, 1, LARGEST_UINT64)
        first = CartwrightEnv(**arguments)
        self.envs = [first, *(copy.copy(first) for _ in range(num_envs - 1))]
        for env in self.envs[1:]:
            env._loaded = copy.copy(first._loaded)
        self.render_mode = first.render_mode
        self.metadata = dict(first.metadata)
        if hasattr(gymnasium.vector, "AutoresetMode"):  # Gymnasium 1.0 has no name for its one mode.
            self.metadata["autoreset_mode"] = gymnasium.vector.AutoresetMode.NEXT_STEP
        self.single_action_space, self.single_observation_space = first.action_space, first.observation_space
        self.action_space = batch_space(first.action_space, num_envs)
        self.observation_space = batch_space(first.observation_space, num_envs)
        self._ended: Array | None = None  # None until the first reset.
        self._bind()

    def _bind(self) -> None:
        self._vector: Handle | None = Handle(call("cw_env_vector_new", self._threads), "cw_env_vector_free")
        self._pointers = (ctypes.c_void_p * self.num_envs)()
        if self._ended is not None:
            self._note_games()

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name not in ("_vector", "_pointers")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._bind()

    def _note_games(self) -> None:
        """Tables from which each step takes its info."""
        self._emulators = [env.emulator for env in self.envs]  # They must outlive their pointers.
        self._pointers[:] = [emulator._pointer.value for emulator in self._emulators]
        self._seeds = np.array([env._game_seed for env in self.envs], object)
        self._titles = np.array([emulator.title for emulator in self._emulators], object)
        labels = [emulator._scene_labels for emulator in self._emulators]
        # Each game's labels end with those for no scene, so -1 finds them at the end of the game before.
        self._scene_ids, self._scene_names = np.array([each for game in labels for each in game], object).T
        self._first_scenes = np.cumsum([0, *map(len, labels[:-1])])

    def _choose_games(self, seeds: dict[int, int | None]) -> None:
        if self.envs[0]._generator:
            with ThreadPoolExecutor(self._threads) as pool:
                list(pool.map(lambda index: self.envs[index]._choose_game(seeds[index]), seeds))
        else:
            for index, seed in seeds.items():
                self.envs[index]._choose_game(seed)
        self._note_games()

    def _run(self, actions: Array) -> tuple[Array, Array]:
        if self._vector is None:
            raise gymnasium.error.ClosedEnvironmentError("the environment has been closed")
        first = self.envs[0]
        observations = np.empty((self.num_envs, *first._shape), first._dtype)
        statuses = np.empty(self.num_envs, STATUS_TYPE)
        load().cw_env_vector_step(
            self._vector.pointer,
            self._pointers,
            self.num_envs,
            actions.tobytes(),
            observations.ctypes.data,
            observations.strides[0],
            statuses.ctypes.data,
        )
        return observations, statuses

    def _describe(self, statuses: Array) -> Info:
        scenes = self._first_scenes + statuses["scene"]
        position = np.empty((self.num_envs, 2), np.int64)
        position[:, 0], position[:, 1] = statuses["x"], statuses["y"]
        info = {
            "game_seed": self._seeds.copy(),
            "title": self._titles.copy(),
            "scene": self._scene_ids[scenes],
            "scene_name": self._scene_names[scenes],
            "position": position,
            "direction": DIRECTION_NAMES[statuses["direction"]],
            "talking": statuses["talking"].copy(),
            "progress": statuses["progress"].copy(),
        }
        masks = np.ones((len(info), self.num_envs), bool)
        return info | {f"_{name}": mask for name, mask in zip(info, masks, strict=True)}

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, Info]:
        """One seed stands for that seed and those that follow it."""
        if options:
            raise ValueError(f"reset has no options, so these have no effect: {', '.join(options)}")
        seeds: list[int | None] = [None] * self.num_envs
        if isinstance(seed, Sequence | np.ndarray):
            seeds = list(seed)
        elif seed is not None:
            seeds = [check_seed(seed) + index for index in range(self.num_envs)]
        if len(seeds) != self.num_envs:
            raise ValueError(f"there are {self.num_envs} environments, and {len(seeds)} seeds")
        checked = {index: None if each is None else check_seed(each) for index, each in enumerate(seeds)}
        self._ended = None
        self._choose_games(checked)
        observations, statuses = self._run(np.full(self.num_envs, RESTART, np.uint8))
        self._ended = np.zeros(self.num_envs, bool)
        return observations, self._describe(statuses)

    def step(self, actions: ArrayLike) -> tuple[Array, Array, Array, Array, Info]:
        if self._ended is None:
            raise gymnasium.error.ResetNeeded("there are no games yet: call reset()")
        given = np.asarray(actions)
        if (
            given.shape != (self.num_envs,)
            or given.dtype.kind not in "iu"
            or (given.astype(np.uint64).max() >= ACTION_COUNT)
        ):
            raise ValueError(f"{actions!r} is not {self.num_envs} actions from 0 to {ACTION_COUNT - 1}")
        chosen, first = given.astype(np.uint8), self.envs[0]
        chosen[self._ended] = RESTART
        if first._generator and self._ended.any():
            self._choose_games(dict.fromkeys(np.flatnonzero(self._ended).tolist()))
        observations, statuses = self._run(chosen)
        rewards, terminated = statuses["reward"].copy(), statuses["terminated"] & ~self._ended
        if first._reward or first._until:
            for index in np.flatnonzero(~self._ended).tolist():
                env = self.envs[index]
                info = env._describe(env.emulator, statuses[index].item())
                if env._reward:
                    rewards[index] = env._own_reward(env._reward, info)
                terminated[index] = terminated[index] or bool(env._until and env._until(env, info))
        truncated = statuses["steps"] >= self._most_steps
        self._ended = terminated | truncated
        return observations, rewards, terminated, truncated, self._describe(statuses)

    def render(self) -> Any:
        return tuple(env.render() for env in self.envs) if self.render_mode else None

    def close_extras(self, **kwargs: Any) -> None:
        self._vector = self._ended = None
        self._emulators = []
        for env in self.envs:
            env.close()
