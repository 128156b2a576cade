"""How kernels are compiled and cached.

Kernels run without Numba's reference counting, so they cannot allocate: their tables and scratch
memory are NumPy records with nested arrays, each passed as a single pointer.
"""

import hashlib
import logging
import os
import pickle
import re
import uuid
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba.core import caching, serialize
from numba.extending import register_jitable

Record: TypeAlias = Any  # a NumPy record: its fields are items in Python, attributes in kernels
Array: TypeAlias = Any

_Function = TypeVar("_Function", bound=Callable[..., Any])
_PACKAGE = Path(__file__).parent.parent
_IMPORT = re.compile(r"^from (\w+)([\w.]*) import (\([^)]*|.*)", re.MULTILINE)
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_CACHE_LINE, _HUGE_PAGE = 64, 1 << 21


def new_record(dtype: np.dtype[np.void]) -> Record:
    """A zeroed record on a cache line, or a large one on huge pages. They take memory once used."""
    alignment = _HUGE_PAGE if dtype.itemsize > _HUGE_PAGE else _CACHE_LINE
    raw = np.zeros(dtype.itemsize + 2 * alignment, np.uint8)
    start = -raw.ctypes.data % alignment
    return raw[start : start + dtype.itemsize].view(dtype)[0]


def kernel(function: _Function) -> _Function:
    """Compile a function that Python calls: cached on disk, and run without the GIL."""
    compiled = numba.njit(nogil=True, **_OPTIONS)(function)
    compiled._cache = _KernelCache(function)
    return cast(_Function, compiled)


def inner(function: _Function) -> _Function:
    """Compile a function inline into the kernels that call it. To Python it stays as it is."""
    register_jitable(forceinline=True, **_OPTIONS)(function)
    return function


def subroutine(function: _Function) -> _Function:
    """Compile a long function once for all the kernels that call it. Python cannot call it."""
    return cast(
        _Function, numba.njit(no_cpython_wrapper=True, forceinline=False, **_OPTIONS)(function)
    )


def spliced(function: _Function) -> _Function:
    """Splice a function's source into its callers, for one that is called from few places.

    Numba builds an `inner` function or a `subroutine` on its own too, with all that it calls. So a
    chain of them above long code would build that code once for each link.
    """
    return cast(_Function, numba.njit(inline="always", **_OPTIONS)(function))


def constant(number: int) -> int:
    """A number to pass to a `subroutine`, which Numba would compile again for each plain one."""
    return cast(int, np.int64(number))


def is_cached(compiled: Any) -> bool:
    """Whether any compiled code is on disk for a kernel's module, as its source now stands."""
    return any(Path(compiled.stats.cache_path).glob("*"))


class _SourceLocator(caching.UserProvidedCacheLocator):  # type: ignore[misc]
    """Files compiled code by its source alone, so that a moved or second checkout finds it."""

    def get_cache_path(self) -> str:
        return str(_cache_root() / _fingerprint(Path(self._py_file)))

    def ensure_cache_path(self) -> None:
        """`_CheckedFiles` makes the folder, and does without it if it cannot."""

    @classmethod
    def from_function(cls, function: Callable[..., Any], source: str) -> "_SourceLocator":
        return cls(function, source)


class _KernelCache(caching.FunctionCache):  # type: ignore[misc]
    class _impl_class(caching.CompileResultCacheImpl):  # type: ignore[misc]  # noqa: N801
        _locator_classes = (_SourceLocator,)

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self._cache_file = _CheckedFiles(Path(self.cache_path), self._impl.filename_base)


class _CheckedFiles:
    """A file for each signature, with zlib's checksum: Numba would run damaged machine code."""

    def __init__(self, folder: Path, name: str) -> None:
        self._folder, self._name = folder, name

    def load(self, key: object) -> object:
        """None if the file is missing or damaged, and Numba then compiles again."""
        try:
            return pickle.loads(zlib.decompress(self._path(key).read_bytes()))
        except (OSError, zlib.error):
            return None

    def save(self, key: object, code: object) -> None:
        draft = self._folder / uuid.uuid4().hex  # other processes must see only whole files
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(zlib.compress(serialize.dumps(code)))
            draft.replace(self._path(key))
        except OSError as error:
            _warn_once(f"cannot keep compiled code in {self._folder.parent}: {error.strerror}")
            with suppress(OSError):
                draft.unlink()

    def _path(self, key: object) -> Path:
        return self._folder / f"{self._name}.{_digest(numba.__version__, repr(key))}"


_warn_once = cache(logging.getLogger(__name__).warning)


@cache
def _cache_root() -> Path:
    """The first writable place for compiled code, so that the install itself can be read-only."""
    user_cache = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    named = (os.environ.get("DOUDIZHU_CACHE_DIR"), os.path.join(user_cache, "doudizhu"))
    places = [Path(place) for place in named if place]
    for place in places:
        with suppress(OSError):
            place.mkdir(parents=True, exist_ok=True)
            if os.access(place, os.W_OK):
                return place
    return places[0]


@cache
def _fingerprint(source: Path) -> str:
    """A hash of a module and all it imports from its own package or the engine.

    Numba's cache sees only the one file.
    """
    parents = [folder for folder in source.parents if (folder / "__init__.py").is_file()]
    packages = {folder.name: folder for folder in (*parents[-1:], _PACKAGE)}
    texts: dict[Path, str] = {}
    pending = [source]
    while pending:
        path = pending.pop()
        if path not in texts and path.is_file():
            texts[path] = path.read_text(encoding="utf-8")
            for package, module, names in _IMPORT.findall(texts[path]):
                if package in packages:
                    base = packages[package].joinpath(*module.split("."))
                    pending.append(base.with_suffix(".py"))
                    pending += [base / f"{name}.py" for name in re.findall(r"\w+", names)]
    return _digest(*sorted(texts.values()), str(numba.config.BOUNDSCHECK))


def _digest(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:16]
