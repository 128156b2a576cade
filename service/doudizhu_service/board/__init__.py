"""The analysis board: static files that use only the public API."""

from pathlib import Path

from flask import Blueprint, Response, send_from_directory

_FILES = Path(__file__).parent / "static"
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
# Stated here because the system's own table can be wrong, and a browser then refuses a module.
_MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}

blueprint = Blueprint("board", __name__)


@blueprint.get("/")
@blueprint.get("/board/<path:name>")
def board(name: str = "index.html") -> Response:
    response = send_from_directory(_FILES, name, mimetype=_MEDIA_TYPES.get(Path(name).suffix))
    response.headers["Content-Security-Policy"] = _POLICY
    return response
