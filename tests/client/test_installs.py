"""The two distributions, each built from its source archive and installed outside the checkout."""

import shutil
import subprocess
import sys
import sysconfig
import venv
from importlib.metadata import PathDistribution, distribution
from pathlib import Path
from zipfile import Path as InZip

import pytest
from packaging.requirements import Requirement

from doudizhu_client import __version__

ROOT = Path(__file__).parents[2]
CALL = "from doudizhu_client import Client; print(Client('{}').classify('33').play.type)"


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


@pytest.fixture(scope="module")
def wheels(tmp_path_factory):
    def build(source):
        out = tmp_path_factory.mktemp("built")
        run(sys.executable, "-m", "hatchling", "build", "-t", "sdist", "-d", out, cwd=source)
        shutil.unpack_archive(next(out.glob("*.tar.gz")), out / "source")
        [unpacked] = (out / "source").iterdir()
        run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", out, cwd=unpacked)
        return next(out.glob("*.whl"))

    return {"client": build(ROOT / "service"), "advisor": build(ROOT)}


def needs(package, extras=()):
    """The installed distributions that it depends on, directly or not."""
    for wanted in map(Requirement, package.requires or ()):
        if not wanted.marker or any(wanted.marker.evaluate({"extra": e}) for e in ("", *extras)):
            found = distribution(wanted.name)
            assert found.version in wanted.specifier
            yield from (found, *needs(found, wanted.extras))


def described(wheel):
    [info] = [one for one in InZip(wheel).iterdir() if one.name.endswith(".dist-info")]
    return PathDistribution(info)


def test_the_client_needs_only_what_requests_does(wheels):
    names = {one.name for one in needs(described(wheels["client"]))}
    assert names == {"requests", *(one.name for one in needs(distribution("requests")))}
    assert {described(wheel).version for wheel in wheels.values()} == {__version__}


@pytest.mark.parametrize("names", ["client", "advisor", "client advisor", "advisor client"])
def test_an_install_works_with_only_what_it_declares(wheels, names, server, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    venv.create(tmp_path, symlinks=True)
    python = tmp_path / "bin/python"
    site = Path(sysconfig.get_path("purelib", "venv", {"base": tmp_path}))
    pip = sys.executable, "-m", "pip", "--python", python, "install", "--no-index", "--no-compile"
    for wheel in map(wheels.get, names.split()):
        for package in needs(described(wheel)):  # linked, in place of a download
            for top in {file.parts[0] for file in package.files} - {"..", "__pycache__"}:
                if not (site / top).exists():
                    (site / top).symlink_to(package.locate_file(top))
        run(*pip, wheel, cwd=tmp_path)
    assert run(python, "-c", CALL.format(server.url), cwd=tmp_path) == "pair"
    assert (site / "doudizhu_client/py.typed").exists()
    assert (site / "doudizhu_engine").exists() == ("advisor" in names)
    if "advisor" in names:
        assert __version__ in run(tmp_path / "bin/doudizhu", "--version", cwd=tmp_path)
        app = "import doudizhu_service.server, doudizhu_service.app as a; app = a.create_app()"
        pages = "[app.test_client().get(path).status_code for path in ('/', '/docs', '/readyz')]"
        assert run(python, "-c", f"{app}; print({pages})", cwd=tmp_path).endswith("[200, 200, 200]")
