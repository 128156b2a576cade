"""How kernels are compiled and cached.

Kernels run without Numba's reference counting, so they cannot allocate: their tables and scratch
memory are NumPy records with nested arrays, each passed as a single pointer.
"""

import hashlib
import os
import re
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba.core.caching import UserProvidedCacheLocator

Record: TypeAlias = Any  # a NumPy record: its fields are items in Python, attributes in kernels
Array: TypeAlias = Any

_Function = TypeVar("_Function", bound=Callable[..., Any])
_PACKAGE = Path(__file__).parent.parent
_IMPORT = re.compile(r"^from doudizhu_engine\.([\w.]+) import", re.MULTILINE)
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_ALIGNMENT = 64


def new_record(dtype: np.dtype[np.void]) -> Record:
    """A zeroed record that starts on a cache line. Untouched pages take no memory."""
    raw = np.zeros(dtype.itemsize + _ALIGNMENT, np.uint8)
    start = -raw.ctypes.data % _ALIGNMENT
    return raw[start : start + dtype.itemsize].view(dtype)[0]


class SourceLocator(UserProvidedCacheLocator):  # type: ignore[misc]
    """Files compiled code by its source alone, so that a moved or second checkout finds it."""

    def get_cache_path(self) -> str:
        return str(_cache_root() / _fingerprint(Path(self._py_file)))

    @classmethod
    def from_function(cls, function: Callable[..., Any], source: str) -> "SourceLocator":
        return cls(function, source)


def kernel(function: _Function) -> _Function:
    """Compile a function that Python calls: cached on disk, and run without the GIL."""
    previous = numba.config.CACHE_LOCATOR_CLASSES
    numba.config.CACHE_LOCATOR_CLASSES = f"{__name__}.{SourceLocator.__name__}"
    try:
        return cast(_Function, numba.njit(cache=True, nogil=True, **_OPTIONS)(function))
    finally:
        numba.config.CACHE_LOCATOR_CLASSES = previous


def inner(function: _Function) -> _Function:
    """Compile a function into the kernels that call it. To Python it stays a plain function."""
    return cast(_Function, numba.extending.register_jitable(**_OPTIONS)(function))


@cache
def _cache_root() -> Path:
    """The first writable place for compiled code, so that the install itself can be read-only."""
    user_cache = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    for place in (os.environ.get("DOUDIZHU_CACHE_DIR"), os.path.join(user_cache, "doudizhu")):
        if place:
            try:
                os.makedirs(place, exist_ok=True)
            except OSError:
                continue
            if os.access(place, os.W_OK):
                return Path(place)
    return Path(tempfile.mkdtemp(prefix="doudizhu-"))


@cache
def _fingerprint(source: Path) -> str:
    """A hash of a module and all it imports from the engine: Numba's cache sees only one file."""
    texts: dict[Path, str] = {}
    pending = [source]
    while pending:
        path = pending.pop()
        if path not in texts and path.is_file():
            texts[path] = path.read_text(encoding="utf-8")
            names = _IMPORT.findall(texts[path])
            pending += [_PACKAGE.joinpath(*name.split(".")).with_suffix(".py") for name in names]
    parts = [*sorted(texts.values()), str(numba.config.BOUNDSCHECK)]
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:16]
