"""Starting and stopping real servers on loopback."""

import http.client
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

HOST = "127.0.0.1"
ROOT = Path(__file__).parents[2]

_START_SECONDS = 600
_STOP_SECONDS = 30
_COMMAND = "import sys; from doudizhu_service.cli import main; sys.exit(main())"


@dataclass(frozen=True)
class Running:
    process: subprocess.Popen[bytes]
    port: int
    stdout: Path
    stderr: Path
    seconds_to_ready: float

    @property
    def url(self) -> str:
        return f"http://{HOST}:{self.port}"

    def connect(self, timeout: float = 30) -> http.client.HTTPConnection:
        return http.client.HTTPConnection(HOST, self.port, timeout=timeout)


def wait_until(condition: Callable[[], object], seconds: float = 30) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"still waiting after {seconds} s")
        time.sleep(0.02)


def free_port() -> int:
    with socket.create_server((HOST, 0)) as probe:
        return int(probe.getsockname()[1])


@contextmanager
def checkout(source: str) -> Iterator[Path]:
    """Another copy of the project: a folder as it is, or a git revision in a temporary one."""
    if Path(source).is_dir():
        yield Path(source).resolve()
        return
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", source], cwd=ROOT)
        subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
        yield Path(folder)


@contextmanager
def echo(root: Path = ROOT) -> Iterator[Running]:
    port = free_port()
    with run([sys.executable, "-m", "benchmarks.http_load.echo", str(port)], port, root=root) as up:
        yield up


@contextmanager
def service(workers: int = 2, root: Path = ROOT, **settings: str) -> Iterator[Running]:
    """`doudizhu serve`, with `settings` as `DOUDIZHU_*` variables."""
    port = free_port()
    command = [sys.executable, "-c", _COMMAND, "serve", f"--port={port}", f"--workers={workers}"]
    variables = {f"DOUDIZHU_{name.upper()}": value for name, value in settings.items()}
    with run(command, port, variables, root) as running:
        yield running


@contextmanager
def run(
    command: Sequence[str], port: int, variables: Mapping[str, str] | None = None, root: Path = ROOT
) -> Iterator[Running]:
    """Run a server on the code in `root`, from when `/readyz` answers until the block ends."""
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("DOUDIZHU_") or name == "DOUDIZHU_CACHE_DIR"
    }
    inherited["PYTHONPATH"] = f"{root / 'engine'}:{root / 'service'}"
    with tempfile.TemporaryDirectory() as folder:
        stdout, stderr = Path(folder, "stdout"), Path(folder, "stderr")
        started = time.monotonic()
        with stdout.open("ab") as out, stderr.open("ab") as err:
            process = subprocess.Popen(
                command, cwd=root, env={**inherited, **(variables or {})}, stdout=out, stderr=err
            )
        try:
            wait_until(lambda: process.poll() is not None or _is_ready(port), _START_SECONDS)
            if process.poll() is not None:
                raise RuntimeError(f"the server did not start:\n{stderr.read_text()}")
            yield Running(process, port, stdout, stderr, time.monotonic() - started)
        finally:
            process.send_signal(signal.SIGINT)
            try:
                process.wait(_STOP_SECONDS)
            finally:
                process.kill()


def _is_ready(port: int) -> bool:
    with closing(http.client.HTTPConnection(HOST, port, timeout=5)) as connection:
        try:
            connection.request("GET", "/readyz")
            return connection.getresponse().status == 200
        except (OSError, http.client.HTTPException):
            return False
