import io
import json
import queue
import re
import shlex
import socket
import subprocess
import sys
from importlib.metadata import version
from types import SimpleNamespace

import pytest

from doudizhu_engine import PRESETS, Text, advice
from doudizhu_engine.notation.reading import NOTATIONS
from doudizhu_service.cli import main, progress
from doudizhu_service.cli.terminal import align

GAME = {
    "hands": ["3334445556789TJQKABR", "366778899TTJJQQK2", "456789TJQKKAAA222"],
    "table": {"bid": 2, "history": ["333444555", "不出", "过", "BR", "pass", "", "6789TJQKA"]},
    "search": {"level": "instant"},
}
GAME_TEXT = json.dumps(GAME, indent=1, ensure_ascii=False)
BIDDER = "3455678TTJQKAA22R"


@pytest.fixture
def run(compiled, capsys, monkeypatch, tmp_path):
    """Run a command line. Returns its output, or its one line of error if `status` is not 0."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.setattr(advice, "warm_up", lambda report: None)
    (tmp_path / "game.json").write_text(GAME_TEXT, encoding="utf-8")

    def run(line, status=0, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        assert main(shlex.split(line)) == status
        out, err = capsys.readouterr()
        if status:
            assert (out, err.count("\n"), err[:10]) == ("", 1, "doudizhu: ")
        return err if status else out

    return run


def rows(output):
    return [" ".join(line.split()) for line in output.splitlines()]


def untimed(text):
    return json.loads(text, object_hook=lambda found: found | {"elapsed_ms": 0})


def test_analyze_shows_the_position_and_the_suggestions(run):
    shown = rows(run("analyze 3 44 555 10 J Q K A --last 9 --selected 44 --level instant"))
    assert "To beat 9 (single)" in shown
    assert "Best split 3555 / 44 / TJQKA" in shown
    assert "Selected 44 does not beat 9: pair against single" in shown
    assert sum("%" in row for row in shown[shown.index("Play Win Points Why") :]) == 3
    assert any(row.startswith("* The numbers of cards left") for row in shown)


def test_analyze_shows_margins_and_the_plays_to_consider(run):
    line = "analyze 3 44 555 10 J Q K A --last 9 --consider A pass"
    shown = rows(run(f"{line} --time-ms 10000"))
    considered = "\n".join(shown[shown.index("Considered Win Points Why") :])
    assert re.findall(r"^(.+) \d+% ±\d+ ", considered, re.MULTILINE) == ["A (single)", "pass"]
    assert re.search(r"~\d+%", run(f"{line} --level instant"))


def test_hints_lists_the_plays_in_the_order_of_the_cycle(run):
    shown = rows(run("hints 3445559JJ --last 33 --selected 44"))
    assert shown[1:4] == ["To beat 3 3 (pair)", "Pass allowed", "Next hint J J (pair)"]
    assert shown[-3:] == ["1 4 4 (pair)", "2 J J (pair)", "3 5 5 (pair)"]
    assert "Pass not allowed" in rows(run("hints 3334 --kickers cheapest"))
    assert rows(run("hints 3 --last 2"))[-1] == "Pass nothing else is legal"


def test_score_settles_a_game_or_shows_what_is_at_stake(run):
    assert run("score game.json") in run("review game.json")
    assert rows(run("score --bid 3 --bombs 1 --left 0,17,17")) == [
        "Won by the landlord. Multiplier: ×4 (base 3, bomb ×2, spring ×2)",
        "Points by seat: +24, -12, -12",
    ]
    shown = rows(run("score --calls 1 Bid 2 pass --history 3333 --balances 3,?,?"))
    assert shown[1] == "If the landlord wins: -3, +7, -4"
    assert (len(shown), shown[3]) == (4, "If the farmers win: +4, -8, +4")
    chained = run(
        """score --rules '{"chain_bombs": "below_rocket"}' --history 33334444 --lang zh"""
    )
    assert "连炸 ×4" in chained


def test_a_users_text_cannot_steer_the_terminal(run, capsys, tmp_path):
    odd = "\x1b[2J\x9b\u202e\nx"
    request = {
        "notation": {odd: "3"},
        "hand": [odd],
        "table": {"factors": [{"name": odd, "times": 2}]},
    }
    (tmp_path / f"{odd}.json").write_text(json.dumps(request))
    named = shlex.quote(f"{odd}.json")
    outputs = [run(f"{line} {named}") for line in ("hints", "score", "analyze --level instant")]
    outputs += [run(f"hints {named} --json"), run(f"solve -f x{named}", 2)]
    assert json.loads(outputs[3])["responses"][0]["cards"] == [odd]
    assert main(["hints", f"{odd}.json", f"x{odd}.json", "-j1"]) == 2
    for output in (*outputs, *capsys.readouterr()):
        assert r"\u001b[2J\u009b\u202e\nx" in output
        assert output.replace("\n", "").isprintable()


def test_help_names_every_preset_and_notation(capsys):
    with pytest.raises(SystemExit):
        main(["score", "--help"])
    assert {*PRESETS, *NOTATIONS} <= set(re.findall(r"\w+", capsys.readouterr().out))


def test_solve_shows_the_result_the_line_and_each_move(run):
    shown = rows(run("solve 335579TKBR 699TTJA --every-move"))
    assert shown[0].startswith("Seat 0 (landlord) wins with 7 (single)")
    assert {"0 7 (single)", "3 3 (pair) loss"} <= set(shown)
    assert any(row.startswith("7 (single) win") for row in shown)
    assert "loses" in run("solve 34 5")
    assert "Points by seat: +2, -2" in run(
        "solve BR 34 --objective score --rules '{\"spring\": false}'"
    )


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (f"bid {BIDDER} --calls 1,pass", "May call pass, 2, 3"),
        (f"bid {BIDDER} --rules ROB --calls 叫地主", "Call Win Points Why"),
        ("bid --calls pass pass pass", "Everyone passed: deal again."),
        ("bid --calls 3 --first-bidder 2", "Landlord 2"),
    ],
)
def test_bid_follows_the_calls(run, line, expected):
    assert expected in rows(run(f"{line} --level instant"))


def test_review_lists_the_turns_and_the_settlement(run):
    shown = rows(run("review game.json"))
    assert [row.split()[:2] for row in shown[1:4]] == [["1", "0"], ["2", "1"], ["3", "2"]]
    assert "Won by the landlord. Multiplier: ×4 (base 2, rocket ×2, spring ×2)" in shown
    assert "Points by seat: +16, -8, -8" in shown


def test_review_shows_calls_and_leaves_unknown_seats_unjudged(run):
    table = {"calls": ["pass", "pass", "1"], "history": ["4", "6"]}
    game = GAME | {"hands": ["3334445556789TJBR", None, None], "table": table}
    shown = rows(run("review", stdin=json.dumps(game).encode()))
    assert re.fullmatch(r"0 pass \d+% .* 3 W.*, where .*3 .*", shown[1])
    assert {"1 pass", "2 1", "1 2 4"} <= set(shown)


def test_options_become_the_apis_fields(run, api):
    line = "analyze 44XD --notation douzero --seat 1 --landlord 2 --last 3 --last-seat 2"
    line += """ --left '5, ?, 6' --bombs 1 --table '{"bid": 3}' --level random --seed 4 --top 2"""
    line += " --skill 3"
    table = {"seat": 1, "landlord": 2, "last_play": "3", "last_seat": 2, "cards_left": [5, None, 6]}
    body = {"hand": "44XD", "notation": "douzero", "table": table | {"bombs": 1, "bid": 3}}
    reply = api(
        "/v1/analyze", body | {"search": {"level": "random", "seed": 4, "top": 2, "skill": 3}}
    )
    assert untimed(run(f"{line} --json")) == untimed(json.dumps(reply))


def test_a_rooms_options_become_the_apis_fields(run, api):
    line = """analyze a a b --notation '{"a": "K", "b": "A", "c": "3", "d": "4"}' --rules happy"""
    line += (
        """ --robs 1 --doubles 2,1,4 --factor 底牌=3 --factor 'open hand = 2 @ 1' --left 3,1,9"""
    )
    line += """ --shown '?' d '?' --last '{"cards": "c", "seat": 2}' --level instant"""
    factors = [{"name": "底牌", "times": 3}, {"name": "open hand", "times": 2, "seat": 1}]
    table = {"robs": 1, "doubles": [2, 1, 4], "factors": factors, "cards_left": [3, 1, 9]}
    table |= {"shown": [None, "d", None], "last_play": "c"}
    body = {"hand": "a a b", "notation": {"a": "K", "b": "A", "c": "3", "d": "4"}, "rules": "happy"}
    reply = api("/v1/analyze", body | {"table": table, "search": {"level": "instant"}})
    assert untimed(run(f"{line} --json")) == untimed(json.dumps(reply))
    assert "底牌 ×3, open hand for seat 1 ×2" in run(line)


@pytest.mark.parametrize("log", ["55,,99", "'55 / pass / 99'", "'地主：55\n上家：99'"])
def test_a_history_may_be_one_argument(run, log):
    line = "analyze 3346678TTJJQQKA22B --level instant --seat 0 --history"
    assert run(f"{line} {log}") == run(f"{line} 55 pass 99")


def test_the_variants_show_their_readings_and_the_handicap(run):
    shown = rows(run("analyze 3789TJ --rules wild --wild 7 --selected 789TJ --level instant"))
    assert any(row.startswith("Selected") and "= 89TJQ (straight)" in row for row in shown)
    assert "Also reads as 7 8 9 T J (straight)" in shown
    assert "Handicap 2" in rows(run("bid --rules two_player --calls take rob"))


def test_options_override_a_file_field_by_field(run):
    request = b'{"hand": "345", "table": {"last_play": "3", "bid": 3}}'
    reply = json.loads(run("analyze -f - --last 4 --level instant --json", stdin=request))
    assert (reply["hints"]["last_play"]["ranks"], reply["score"]["base"]) == ("4", 3)


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("analyze 3 44 555 --last 9 --lang zh", 0),
        ("solve 3355K 44A", 0),
        (f"bid {BIDDER}", 0),
        ("review game.json", 0),
        ("analyze 33333", 2),
    ],
)
def test_a_server_gives_the_same_output(run, server, line, status):
    line += " --level instant"
    assert run(f"{line} --url {server.url}", status) == run(line, status)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_game_is_read_as_windows_saves_it(run, tmp_path, encoding):
    saved = GAME_TEXT.replace("\n", "\r\n").encode(encoding)
    (tmp_path / "saved.json").write_bytes(saved)
    assert run("review saved.json") == run("review", stdin=saved) == run("review game.json")


def test_the_locale_chooses_the_language(run, monkeypatch):
    monkeypatch.setenv("LC_ALL", "zh_CN.UTF-8")
    assert "必胜" in run("solve 34567 8")
    assert "wins with" in run("solve 34567 8 --lang EN")


@pytest.mark.parametrize(
    ("line", "stdin", "cause"),
    [
        ("", b"", "COMMAND"),
        ("analyze", b"", "hand: this field is required"),
        ("analyze 33X", b"", "set notation to douzero"),
        ("analyze 345 --history 5 3", b"", "(/table/history/1)"),
        ("analyze 345 --factor bottom", b"", "bottom=4"),
        ("analyze 345 --last '{cards}'", b"", "--last: the body is not JSON"),
        ("analyze 345 --left many", b"", "9,12,11"),
        ("analyze 345 --rules chengdo", b"", "classic, casual, chengdu, rob"),
        ("analyze 345 --table [1]", b"", "--table: must be a JSON object"),
        ("analyze 345 --time-ms 99999", b"", "from 1 to 10000"),
        ("analyze 345 --bogus", b"", "--bogus"),
        ("solve 345", b"", "2 to 4 items"),
        ("review missing.json", b"", "missing.json: No such file"),
        ("review", b"", "it is empty"),
        ("review", b'{"hands": \n[,]}', "line 2"),
        ("review", b'{"hands\\n\\u001b": 1}', "nearest known one is hands"),
        pytest.param("review", GAME_TEXT.encode("gbk"), "save it as UTF-8", id="gbk"),
        pytest.param("review", b" " * 300_000, "larger than", id="huge"),
    ],
)
def test_bad_input_is_one_line_and_never_waits_for_a_compile(run, monkeypatch, line, stdin, cause):
    monkeypatch.setattr(advice, "warm_up", lambda report: pytest.fail("compiled first"))
    error = run(line, 2, stdin)
    assert cause in error
    assert error.strip().isprintable()


def test_the_engine_is_ready_before_the_search_begins(run, monkeypatch):
    steps, solve = [], advice.solve
    monkeypatch.setattr(advice, "warm_up", lambda report: steps.append("warm up"))
    monkeypatch.setattr(advice, "solve", lambda *given: steps.append("solve") or solve(*given))
    run("solve 3 4")
    assert steps == ["warm up", "solve"]


def test_asking_a_server_needs_nothing_that_only_a_server_has(server):
    code = "import sys; sys.modules.update(gunicorn=None, fcntl=None, flask=None, numba=None); "
    code += "from doudizhu_service.cli import main; sys.exit(main())"
    line = [sys.executable, "-c", code, "solve", "34567", "8", "--lang=en", "--url", server.url]
    assert "wins with" in subprocess.check_output(line, text=True)


def test_a_server_out_of_reach_has_its_own_status(run):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        assert "cannot reach" in run(f"solve 3 4 --url 127.0.0.1:{closed.getsockname()[1]}", 1)


@pytest.mark.parametrize(("terminal", "start"), [(True, "\r"), (False, "doudizhu: ")])
def test_slow_work_is_reported(monkeypatch, terminal, start):
    written = queue.Queue()
    monkeypatch.setattr(progress, "_TERMINAL_TICK_SECONDS", 0.01)
    monkeypatch.setattr(progress, "_LOG_TICK_SECONDS", 0.01)
    stream = SimpleNamespace(isatty=lambda: terminal, write=written.put, flush=lambda: None)
    monkeypatch.setattr(sys, "stderr", stream)
    shown = progress.Progress("en")
    shown.show(Text("searching", "正在搜索"))
    with shown:
        assert written.get(timeout=30).startswith(f"{start}searching")


def test_columns_allow_for_wide_characters():
    assert align([("顺子", "5"), ("pair", "10")], right=[1]) == "顺子   5\npair  10"


@pytest.mark.parametrize(
    ("flag", "shown"), [("--help", "analyze"), ("--version", version("doudizhu-advisor"))]
)
def test_help_and_version_load_nothing_heavy(flag, shown):
    code = f"from doudizhu_service.cli import main; main([{flag!r}])"
    done = subprocess.run(
        [sys.executable, "-Ximporttime", "-c", code], capture_output=True, text=True
    )
    assert (done.returncode, shown in done.stdout) == (0, True)
    assert not re.search("doudizhu_engine|flask|numpy|requests", done.stderr)


def test_explain_shows_the_lines_and_the_likely_cards(run):
    ask = "analyze 334466778899TTJJQ --history ♥5 --bottom '♠5 ♣K ♦A' --time-ms 10000"
    assert "Likely" not in run(ask)
    out = run(f"{ask} --explain")
    assert re.search(r"^\w+ +2: .* / 0: ", out, re.MULTILINE)
    assert re.search(r"^ +0 +(\d\.\d +)+\d+%  ♠5 ♣K ♦A$", out, re.MULTILINE)
    assert "各家每种牌的估计张数" in run(f"{ask} --explain --lang zh")
