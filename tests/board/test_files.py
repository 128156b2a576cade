"""How the board's files are served. These need no browser."""

from pathlib import Path

from doudizhu_service import board

FILES = Path(board.__file__).parent / "static"
TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


def test_every_file_is_served_with_its_type_and_a_strict_policy(client):
    paths = {f"/board/{file.relative_to(FILES).as_posix()}": file for file in FILES.rglob("*.*")}
    for path, file in {"/": FILES / "index.html", **paths}.items():
        with client.get(path) as response:
            assert (response.mimetype, response.data) == (TYPES[file.suffix], file.read_bytes())
            policy = response.headers["Content-Security-Policy"]
            assert "default-src 'none'" in policy
            assert "require-trusted-types-for 'script'" in policy
            assert "unsafe" not in policy


def test_nothing_else_is_served(client):
    for path in ("/board/missing.js", "/board/scripts", "/board/../__init__.py", "/board/%00"):
        assert client.get(path).json["code"] == "not_found"
