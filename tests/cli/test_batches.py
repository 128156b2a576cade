import io
import json
import socket
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from doudizhu_service.cli import batch, main
from doudizhu_service.cli.files import read_records

HAND = "3334445556789TJQKABR"


def game(lead):
    return {"hands": [HAND, None, None], "table": {"history": [lead, "不出"]}}


def lines(*requests):
    return "".join(
        (one if isinstance(one, str) else json.dumps(one, ensure_ascii=False)) + "\n"
        for one in requests
    )


@pytest.fixture
def run(compiled, capsys, monkeypatch, tmp_path):
    """Run a command line. Returns its status, its lines of JSON, and its lines of error."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LC_ALL", "C.UTF-8")

    def run(line, stdin=b"", **files):
        for name, text in files.items():
            (tmp_path / name.replace("_", ".")).write_text(text, encoding="utf-8")
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        status = main([*line.split(), "--level", "instant"])
        out, err = capsys.readouterr()
        return status, [*map(json.loads, out.splitlines())], err.splitlines()

    return run


def leads(results):
    return [one["turns"][0]["play"]["ranks"] if "turns" in one else None for one in results]


@pytest.mark.parametrize("where", ["--jobs 1", "--jobs 2", "--jobs 2 --url {}"])
def test_results_keep_their_order_and_a_bad_line_stops_nothing(run, request, api, where):
    where = where.format(request.getfixturevalue("server").url) if "url" in where else where
    many = lines(
        "{oops", game("3"), "", game("2"), " " * 600_000 + "1", *map(game, "456789TJQKA" * 2)
    )
    status, results, errors = run(
        f"review a.txt missing.json b.json {where}",
        a_txt=many,
        b_json=json.dumps(game("R"), indent=1),
    )
    assert leads(results) == [None, "3", None, None, *"456789TJQKA" * 2, None, "R"]
    assert [one["line"] for one in results] == [1, 2, *range(4, 28), None, None]
    assert "lacks 2" in results[2]["error"]
    assert (status, errors[-1]) == (2, "doudizhu: 24 answered, 4 refused")
    for place in (
        "a.txt, line 1: ",
        "a.txt, line 4: ",
        "a.txt, line 5: larger",
        "missing.json: No",
    ):
        assert any(error.startswith(f"doudizhu: {place}") for error in errors)
    alone = api("/v1/review", game("R") | {"search": {"level": "instant"}})
    assert (results[-1]["file"], results[-1]["turns"]) == ("b.json", alone["turns"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_lines_are_read_as_any_system_saves_them(run, encoding, end):
    saved = lines(game("3"), game("4")).replace("\n", end).encode(encoding)
    status, results, _ = run("review --jobs 1", saved)
    assert (status, leads(results)) == (0, ["3", "4"])


def test_a_line_in_another_encoding_is_refused_alone(run):
    _, results, _ = run("review -j 1", lines(game("3")).encode("gbk") + lines(game("4")).encode())
    assert ("save it as UTF-8" in results[0]["error"], leads(results)) == (True, [None, "4"])


def test_a_list_of_games_is_one_error_that_says_what_to_write(run):
    status, _, (error,) = run("review a.jsonl", a_jsonl=json.dumps([game("3")] * 2, indent=1))
    assert (status, error.endswith("one a line")) == (2, True)


def test_analyze_lays_its_options_over_each_request(run):
    files = {"a_jsonl": lines({"hand": "345"}), "b_json": lines({"hand": "66"})}
    for named in ("a.jsonl b.json", "-f a.jsonl -f b.json", "-f a.jsonl b.json"):
        status, results, _ = run(f"analyze {named} --last 4 -j 1", **files)
        best = [one["hints"]["responses"][0]["ranks"] for one in results]
        assert (status, best) == (0, ["5", "6"])


def test_a_server_out_of_reach_ends_the_run(run):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        line = f"review -j 1 --url 127.0.0.1:{closed.getsockname()[1]}"
        status, results, (error,) = run(line, lines(game("3"), game("4")).encode())
    assert (status, results, "cannot reach" in error) == (1, [], True)


def test_only_a_few_requests_are_read_ahead(tmp_path):
    file, read = tmp_path / "many.jsonl", []
    file.write_text(lines(game("3")) * 500, encoding="utf-8")
    records = (read.append(one) or one for one in read_records([str(file)]))
    with ThreadPoolExecutor(2) as pool:
        done = list(batch._in_order(pool, lambda one: len(read) - one.line, records, 16))
    assert (len(done), max(done) <= 16) == (500, True)
