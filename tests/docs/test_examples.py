"""The examples in the README and the docs run, against a real server."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from doudizhu_client import Client
from doudizhu_service.cli import main
from tests.docs.pages import PAGES, blocks, commands, prose

SHELLS = ("sh", "bash", "shell", "console")
OURS = re.compile(r"(^|\| *)(curl|doudizhu(?! serve)) |^cat >")
SHELL_SYNTAX = re.compile(r"[|<>$;&\\]")
ADDRESS = re.compile(r"https?://[^/\s\"']+")

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@each_page
def test_examples_run(page, server, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Client.__init__, "__defaults__", (server.url,))
    names = {}  # a page's Python blocks build on each other
    for language, line, code in blocks(page, server.url):
        if language == "python":
            assert_stays_on(server, code)
            with ThreadPoolExecutor(1) as pool:  # the browser's driver keeps a loop on this thread
                pool.submit(exec, compile("\n" * line + code, str(page), "exec"), names).result()
        elif language in SHELLS:
            for command in commands(code.replace(".venv/bin/", "")):
                if OURS.search(command):
                    assert_stays_on(server, command)
                    run(command, capsys)


def assert_stays_on(server, example):
    addresses = set(ADDRESS.findall(example))
    assert addresses <= {server.url}, example
    assert addresses or not re.search(r"\bcurl |--url", example), example


def run(command, capsys):
    if command.startswith("doudizhu") and not SHELL_SYNTAX.search(command):
        status = main(shlex.split(command, comments=True)[1:])  # saves loading the engine again
        printed = capsys.readouterr()
        assert (status, bool(printed.out)) == (0, True), (command, printed.err)
        return
    if not all(map(shutil.which, ("bash", "curl"))):
        pytest.skip("the shell examples need bash and curl")
    script = f'set -o pipefail; curl() {{ command curl --fail-with-body "$@"; }}\n{command}'
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        ["bash", "-c", script], env=os.environ | {"PATH": path}, capture_output=True, timeout=120
    )
    assert done.returncode == 0, (command, done.stdout, done.stderr)
    if "/compat/" in command:  # that protocol reports its errors with HTTP 200
        assert json.loads(done.stdout)["status"] == 0, command


@each_page
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", prose(target), re.MULTILINE)
            slugs = [re.sub(r"[^\w -]", "", name).lower().replace(" ", "-") for name in headings]
            assert anchor in slugs, (path, anchor)


def test_commands_are_split_as_a_shell_would():
    script = "$ curl a \\\n  -d '{\n}'\ncat > f <<'END'\nit's\nEND\nmake  # it's slow\n"
    expected = ["curl a \\\n  -d '{\n}'", "cat > f <<'END'\nit's\nEND", "make  # it's slow"]
    assert list(commands(script)) == expected
