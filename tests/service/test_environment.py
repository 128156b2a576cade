"""Variables of the environment that are read outside the server's settings."""

import os
import subprocess
import sys

from doudizhu_service.cli import main


def test_the_cache_goes_where_it_is_told(tmp_path):
    command = [sys.executable, "-c", "import doudizhu_engine.solver.search"]
    place = tmp_path / "cache"
    subprocess.run(command, env=os.environ | {"DOUDIZHU_CACHE_DIR": str(place)}, check=True)
    assert place.is_dir()


def test_the_command_line_sends_its_key(monkeypatch):
    sent = []

    def refuse(session, request, **_):
        sent.append(request.headers["X-API-Key"])
        raise KeyboardInterrupt

    monkeypatch.setattr("requests.Session.send", refuse)
    monkeypatch.setenv("DOUDIZHU_CLIENT_KEY", "secret")
    main(["bid", "--url", "http://127.0.0.1:8000"])
    assert sent == ["secret"]
