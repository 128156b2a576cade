"""Looking at running servers, and putting nginx in front of them."""

import re
import shutil
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

from benchmarks.http_load import servers
from benchmarks.http_load.servers import HOST, ROOT

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")


def workers(server):
    """The resident megabytes of each child process, by its id. Linux only."""
    found = {}
    for path in Path("/proc").glob("[0-9]*/status"):
        with suppress(OSError):
            status = dict(re.findall(r"^(\w+):\s+(\d+)", path.read_text(), re.MULTILINE))
            if int(status["PPid"]) == server.process.pid:
                found[int(status["Pid"])] = int(status.get("VmRSS", 0)) / 1024
    return found


@contextmanager
def nginx(replicas):
    """nginx with the shipped configuration, moved to the ports at hand."""
    port, site = servers.free_port(), (ROOT / "deploy/nginx.conf").read_text()
    for old, new in zip((8080, 8001, 8002), (port, *(one.port for one in replicas)), strict=True):
        site = site.replace(f"{HOST}:{old}", f"{HOST}:{new}")
    with tempfile.TemporaryDirectory() as folder:
        buffers = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        paths = "".join(f"{name}_temp_path {folder}/{name};" for name in buffers)
        config = Path(folder, "nginx.conf")
        config.write_text(
            f"daemon off; master_process off; pid {folder}/pid; events {{}}\n"
            f"http {{ access_log off; {paths}\n{site}\n}}"
        )
        with servers.run(
            [str(NGINX), "-e", "stderr", "-p", folder, "-c", str(config)], port
        ) as running:
            yield running
