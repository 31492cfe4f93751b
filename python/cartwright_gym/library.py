"""The first module of the error and of the loaded library, which programs may name."""

from cartwright._native import CartwrightError, checked, load

__all__ = ["CartwrightError", "checked", "load"]
