"""The cache of compiled code, with a tiny kernel in a folder of its own."""

import errno
from pathlib import Path

import numpy as np
import pytest

from doudizhu_engine.kernels import jit


def triple(number):
    return 3 * number


def first_item(record):
    return record.values[0]


def compiles():
    """Whether a new start has to compile the kernel, which must work either way."""
    fresh = jit.kernel(triple)
    assert fresh(5) == 15
    return bool(fresh.stats.cache_misses)


def files(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(jit, "_cache_root", lambda: tmp_path)
    return tmp_path


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:-1],
        lambda data: data[: len(data) // 2],
        lambda data: data[:1000] + bytes(512) + data[1512:],
    ],
    ids=["empty", "one byte short", "halved", "partly zeroed"],
)
def test_a_damaged_file_is_compiled_again_and_replaced(folder, damage):
    assert compiles()
    [file] = files(folder)
    file.write_bytes(damage(file.read_bytes()))
    assert compiles()
    assert not compiles()


def test_a_full_disk_costs_one_line_and_leaves_nothing(folder, monkeypatch, caplog):
    def write_bytes(path, data):
        path.touch()
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", write_bytes)
    assert compiles()
    assert compiles()
    assert caplog.messages == [f"cannot keep compiled code in {folder}: No space left on device"]
    assert not files(folder)


@pytest.mark.usefixtures("folder")
def test_records_of_different_layouts_get_their_own_code():
    for kind, value in (("i8", 7), ("f4", 0.5), ("i8", 9)):
        record = jit.new_record(np.dtype([("values", kind, 2)]))
        record["values"][0] = value
        fresh = jit.kernel(first_item)
        assert fresh(record) == value
    assert fresh.stats.cache_hits


@pytest.mark.parametrize("package", ["engine", "own"])
@pytest.mark.parametrize("line", ["a.b import name", "a import c, b as d", "a import (\n    b,\n)"])
def test_an_edit_to_an_imported_module_changes_the_key(tmp_path, monkeypatch, package, line):
    monkeypatch.setattr(jit, "_PACKAGE", tmp_path / "engine")
    for name in ("engine", "own"):
        (tmp_path / name / "a").mkdir(parents=True)
        (tmp_path / name / "__init__.py").touch()
    user, keys = tmp_path / "own/user.py", set()
    user.write_text(f"from {package}.{line}\n")
    for text in ("name = 1", "name = 2"):
        (tmp_path / package / "a/b.py").write_text(text)
        keys.add(jit._fingerprint.__wrapped__(user))
    assert len(keys) == 2
