"""The baseline: a bare Flask JSON echo, under the same gunicorn set-up as the service."""

import sys
from time import monotonic

from flask import Flask, Response, jsonify, request

from doudizhu_service.server import Server
from doudizhu_service.settings import Settings

app = Flask(__name__)


@app.post("/echo")
def echo() -> Response:
    return jsonify(request.get_json(force=True))


@app.get("/readyz")
def ready() -> str:
    return "ok"


if __name__ == "__main__":
    Server(app, Settings(port=int(sys.argv[1]), workers=1), monotonic(), lambda _: None).run()
