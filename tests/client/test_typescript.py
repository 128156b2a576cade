"""A standard generator turns the spec into a client that compiles and works."""

import re
import shutil
import subprocess

import pytest

from tests.docs.pages import ROOT, blocks

PACKAGES = ["openapi-fetch@0.17.0", "openapi-typescript@7.13.0", "typescript@5.9.3"]
OFFLINE = re.compile("ENOTFOUND|EAI_AGAIN|ECONNREFUSED|ETIMEDOUT|ENETUNREACH|ENOTCACHED")
# The compiler fails if either line is accepted, as it would be with types that say nothing.
MISUSES = """
export async function misuses() {
  // @ts-expect-error
  await client.POST("/v1/hints", { body: { table: {} } });
  // @ts-expect-error
  await client.POST("/v1/suggest", { body: { hand: "3", search: { level: "fast" } } });
}
"""


@pytest.mark.skipif(not shutil.which("npm"), reason="npm is not on PATH")
def test_the_documented_client_compiles_and_makes_a_call(server, tmp_path):
    def run(*command):
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300)

    def output(*command):
        done = run(*command)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    (tmp_path / "package.json").write_text('{"type": "module"}')
    quiet = ["--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline", "--fetch-retries=0"]
    installed = run("npm", "install", *quiet, *PACKAGES)
    if installed.returncode and OFFLINE.search(installed.stderr):
        pytest.skip("npm cannot reach its registry")
    assert installed.returncode == 0, installed.stderr

    page = blocks(ROOT / "docs/client.md", server.url)
    [example] = [code for language, _, code in page if language == "ts"]
    (tmp_path / "example.ts").write_text(example + MISUSES)
    output("node_modules/.bin/openapi-typescript", ROOT / "openapi.yaml", "-o", "advisor.d.ts")
    options = ["--strict", "--skipDefaultLibCheck", "--module", "nodenext"]
    output("node_modules/.bin/tsc", *options, "example.ts")
    assert output("node", "example.js") == "T K\n"
