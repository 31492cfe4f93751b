"""The part of libcartwright that the environment calls."""

import ctypes
import functools
import os
from ctypes import POINTER, c_bool, c_char_p, c_int, c_size_t, c_uint, c_uint32, c_uint64, c_void_p
from typing import Any


class CartwrightError(Exception):
    """What the library said of a request that it refused."""


class Error(ctypes.Structure):
    _fields_ = [("message", ctypes.c_char * 1024)]


class Buffer(ctypes.Structure):
    _fields_ = [("data", c_void_p), ("size", c_size_t)]


# The result, and then the arguments.
SIGNATURES: dict[str, list[Any]] = {
    "cw_settings_new": [c_void_p],
    "cw_settings_parse": [c_bool, c_void_p, c_char_p, c_size_t, c_char_p, POINTER(Error)],
    "cw_settings_free": [None, c_void_p],
    "cw_generator_new": [c_void_p, c_void_p, POINTER(Error)],
    "cw_generator_free": [None, c_void_p],
    "cw_generate": [c_void_p, c_void_p, c_uint64, POINTER(Error)],
    "cw_game_rom": [c_void_p, c_void_p],
    "cw_game_free": [None, c_void_p],
    "cw_rom_bytes": [POINTER(Buffer), c_void_p],
    "cw_emu_new": [c_void_p, c_void_p, c_size_t, c_int, POINTER(Error)],
    "cw_emu_step": [c_int, c_void_p, c_uint32, c_uint],
    "cw_emu_memory": [c_void_p, c_void_p, c_int, POINTER(c_size_t)],
    "cw_emu_screen_rgb": [None, c_void_p, c_void_p],
    "cw_emu_free": [None, c_void_p],
    "cw_game_info_read": [c_void_p, c_void_p, c_size_t, POINTER(Error)],
    "cw_game_info_title": [c_char_p, c_void_p],
    "cw_game_info_scene_count": [c_size_t, c_void_p],
    "cw_game_info_scene_id": [c_char_p, c_void_p, c_size_t],
    "cw_game_info_scene_name": [c_char_p, c_void_p, c_size_t],
    "cw_game_info_ending": [c_size_t, c_void_p],
    "cw_game_info_value": [c_size_t, c_void_p, c_int, c_void_p],
    "cw_game_info_free": [None, c_void_p],
}


@functools.cache
def load() -> ctypes.CDLL:
    try:
        library = ctypes.CDLL(os.environ.get("CARTWRIGHT_LIBRARY", "libcartwright.so.0"))
    except OSError as cause:
        raise CartwrightError(
            f"{cause}. Install Cartwright, or set CARTWRIGHT_LIBRARY to its build/libcartwright.so"
        ) from cause
    for name, (result, *arguments) in SIGNATURES.items():
        function = getattr(library, name)
        function.restype, function.argtypes = result, arguments
    return library


def checked(name: str, *arguments: object) -> int:
    """Calls a function whose last argument is a cw_error, and raises that if it fails."""
    error = Error()
    result: int | None = getattr(load(), name)(*arguments, ctypes.byref(error))
    if not result:
        raise CartwrightError(error.message.decode(errors="replace"))
    return result
