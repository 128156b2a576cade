"""Fill `released.json` with the answers of the release that is installed.

Run `python -m tests.released.record` with that release first on `PYTHONPATH`.
"""

import json
import shutil

from playwright.sync_api import sync_playwright

from benchmarks.http_load import servers
from doudizhu_service.app import create_app
from doudizhu_service.settings import Settings
from tests.released.outlines import FILE, RELEASED, flags, open_link, public_names, send

POSITION = ("seat", "role", "phase", "legal_calls", "base", "multiplier", "result", "score")


def position(reply):
    """The part of a reply that tells one position from another."""
    kept = {name: reply[name] for name in POSITION if name in reply}
    if "hints" in reply:
        last = reply["hints"]["last_play"]
        kept["hand"] = {"ranks": reply["hand"]["ranks"]}
        kept["hints"] = {"last_play": last and {"ranks": last["ranks"]}}
    if "score" in kept:
        kept["score"] = {name: kept["score"][name] for name in ("base", "multiplier", "scores")}
    for name in {"turns", "moves"} & reply.keys():
        kept[name] = [{"play": {"ranks": turn["play"]["ranks"]}} for turn in reply[name]]
    return kept


def record():
    with servers.service(workers=1) as server, sync_playwright() as playwright:
        client = create_app(Settings(access_log=False)).test_client()
        for case in RELEASED["requests"]:
            case["answer"] = send(client, case)
        for saved in RELEASED["games"]:
            saved["review"] = position(client.post("/v1/review", json=saved["game"]).json)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for link in RELEASED["links"]:
            page = browser.new_page(locale="en-GB")
            exchanges = open_link(page, f"{server.url}/{link['fragment']}")
            page.wait_for_load_state("networkidle")
            last = exchanges()[-1]
            last["options"] = {name: value for name, value in last["options"].items() if value}
            link["opens"] = last | {"reply": position(last["reply"])}
    RELEASED["flags"] = {command: flags(command) for command in RELEASED["flags"]}
    RELEASED["names"] = [{"name": name, **about} for name, about in public_names().items()]
    parts = (f'"{name}": {lines(part)}' for name, part in RELEASED.items())
    FILE.write_text("{\n" + ",\n".join(parts) + "\n}\n", encoding="utf-8")


def lines(part):
    """JSON with a line for each item of a list."""
    if isinstance(part, list):
        return "[\n" + ",\n".join(map(lines, part)) + "\n]"
    return json.dumps(part, ensure_ascii=False, separators=(",", ":"))


if __name__ == "__main__":
    record()
