"""Importing this registers `Cartwright-v0` with Gymnasium. See docs/library.md."""

import gymnasium

from .env import ACTIONS, CartwrightEnv
from .library import CartwrightError

__all__ = ["ACTIONS", "CartwrightEnv", "CartwrightError"]

gymnasium.register("Cartwright-v0", entry_point="cartwright_gym:CartwrightEnv", max_episode_steps=100_000)
