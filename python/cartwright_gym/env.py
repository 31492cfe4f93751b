"""The environment's first module, which programs and stored specs may name."""

from cartwright import ACTIONS, CartwrightEnv

__all__ = ["ACTIONS", "CartwrightEnv"]
