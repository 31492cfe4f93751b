"""Calling libcartwright: finding it, owning its objects, and checking what ctypes would wrap or cut."""

import ctypes
import functools
import itertools
import json
import operator
import os
import warnings
import weakref
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NoReturn, SupportsIndex, TypeVar

from ._signatures import SIGNATURES, Buffer, Error

StrPath = str | os.PathLike[str]

LIBRARY_NAME = "libcartwright.so.0"
LARGEST_INT = 2**31 - 1
LARGEST_UINT64 = 2**64 - 1
MOST_THREADS = 1024


class CartwrightError(Exception):
    """What the library said of a request that it refused."""


class CartwrightWarning(UserWarning):
    """Something that was given had to be changed, or had no effect."""


@functools.cache
def load() -> ctypes.CDLL:
    carried = Path(__file__).with_name(LIBRARY_NAME)
    path = os.environ.get("CARTWRIGHT_LIBRARY") or (str(carried) if carried.exists() else LIBRARY_NAME)
    try:
        library = ctypes.CDLL(path)
        for name, (result, *arguments) in SIGNATURES.items():
            function = getattr(library, name)
            function.restype, function.argtypes = result, arguments
    except (OSError, AttributeError) as cause:
        raise CartwrightError(
            f"{cause}. Install this version of Cartwright, or set CARTWRIGHT_LIBRARY to its "
            "build/libcartwright.so"
        ) from cause
    return library


def _free(function: str, pointer: int, owners: tuple[object, ...]) -> None:
    getattr(load(), function)(pointer)


class Handle:
    """A C object, which the function `free` frees when nothing needs it. `owners` outlive it."""

    def __init__(self, pointer: int, free: str | None, *owners: "Handle") -> None:
        self._pointer = pointer
        self._owners = owners
        self._ended = ""
        self._finalizer = weakref.finalize(self, _free, free, pointer, owners) if free else None
        if self._finalizer:
            # A daemon thread may still be using it at exit.
            self._finalizer.atexit = False  # type: ignore[misc,unused-ignore]

    def __reduce__(self) -> NoReturn:
        raise TypeError("this object of Cartwright's cannot be copied or pickled")

    @property
    def pointer(self) -> int:
        if self._ended:
            raise CartwrightError(self._ended)
        for owner in self._owners:
            _ = owner.pointer
        return self._pointer

    def part(self, function: str) -> "Handle":
        """What `function` gives of this object, which keeps it."""
        return Handle(call(function, self), None, self)

    def give_up(self, why: str) -> int:
        """The library takes the object back. Any later use of it or its parts raises `why`."""
        pointer, self._ended = self.pointer, why
        if self._finalizer:
            self._finalizer.detach()
        return pointer


Kind = TypeVar("Kind")


class Unchanging:
    """It is its own copy. Gymnasium copies an environment's arguments."""

    def __copy__(self: Kind) -> Kind:
        return self

    def __deepcopy__(self: Kind, memo: object) -> Kind:
        return self


def call(function: str, *arguments: object) -> Any:
    return getattr(load(), function)(
        *(each.pointer if isinstance(each, Handle) else each for each in arguments)
    )


def checked(function: str, *arguments: object) -> int:
    """Calls a function whose last argument is a cw_error, and raises that if it fails."""
    error = Error()
    result: int | None = call(function, *arguments, ctypes.byref(error))
    if not result:
        raise CartwrightError(decode(error.message))
    return result


def copy(buffer: Buffer) -> bytes:
    return ctypes.string_at(buffer.data, buffer.size)


def take(buffer: Buffer) -> bytes:
    """The bytes of a buffer that was ours to free."""
    try:
        return copy(buffer)
    finally:
        call("cw_buffer_free", ctypes.byref(buffer))


def decode(text: bytes) -> str:
    return text.decode(errors="replace")


def texts(function: str, handle: Handle) -> list[str]:
    """All that a function gives by index, up to its first NULL."""
    found = (call(function, handle, index) for index in itertools.count())
    return [decode(text) for text in itertools.takewhile(lambda text: text is not None, found)]


def warn(messages: Iterable[str]) -> None:
    for message in messages:
        warnings.warn(message, CartwrightWarning, stacklevel=3)


def encode(text: StrPath | None) -> bytes | None:
    if text is None:
        return None
    encoded = os.fsencode(text)
    if b"\0" in encoded:
        raise ValueError(f"{text!r} holds a null character")
    return encoded


def encode_all(items: str | Iterable[str]) -> "ctypes.Array[ctypes.c_char_p]":
    """A list that ends with NULL. One text is a list of one."""
    encoded = [encode(text) for text in ([items] if isinstance(items, str) else items)]
    return (ctypes.c_char_p * (len(encoded) + 1))(*encoded)


def to_json(value: object) -> bytes:
    """NumPy's values become Python's, and a path its text."""
    return json.dumps(
        value, default=lambda odd: odd.tolist() if hasattr(odd, "tolist") else str(odd)
    ).encode()


def whole(name: str, value: SupportsIndex, least: int = 0, most: int = LARGEST_INT) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} is a whole number, not {value!r}") from None
    if not least <= number <= most:
        raise ValueError(f"{name} is at least {least} and at most {most}, not {number}")
    return number


def check_seed(seed: SupportsIndex) -> int:
    return whole("seed", seed, 0, LARGEST_UINT64)


def check_threads(name: str, count: int | None) -> int:
    """None becomes 0, for which the library takes one for each core."""
    return 0 if count is None else whole(name, count, 1, MOST_THREADS)


def choice(name: str, value: object, choices: Sequence[object]) -> int:
    if value not in choices:
        raise ValueError(f"{name} is one of {', '.join(map(repr, choices))}, not {value!r}")
    return choices.index(value)
