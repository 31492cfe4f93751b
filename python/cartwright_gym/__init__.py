"""The environment under its first name. The package `cartwright` has it, and much else."""

from cartwright import ACTIONS, CartwrightEnv, CartwrightError

from . import env, library

__all__ = ["ACTIONS", "CartwrightEnv", "CartwrightError", "env", "library"]
