"""Calls as people and other programs write them."""

import pytest

from doudizhu_engine import UnreadableError
from doudizhu_engine.game.calls import CALLS, parse_call, parse_calls
from doudizhu_service.cli.wording import CODES


@pytest.mark.parametrize(
    ("call", "spellings"),
    [
        ("pass", "Pass/No bid/bid 0/0/零分/我不叫！/passes/"),
        ("2", "Bid 2/bid: 2/bids 2 points/I bid 2/叫两分/叫分：２/【2分】/call 2"),
        ("rob", "抢地主 x2/搶地主/Robs"),
        ("super_double", "Super Double/超级加倍×4"),
    ],
)
def test_a_call(call, spellings):
    assert {parse_call(text) for text in spellings.split("/")} == {call}


def test_each_call_is_read_as_the_command_line_prints_it():
    for call in CALLS:
        assert parse_call(CODES[call].en) == parse_call(CODES[call].zh) == call


@pytest.mark.parametrize(
    "text",
    [
        "1 pass 3",
        "1,,3",
        "1//3",
        "Bid 1 Pass Bid 3",
        "1 分、不叫、叫 3 分。",
        "1分，不叫，3分，",
        "\ufeff1\r\n\r\nP\r\n3\r\n",
        "1 -> 0 -> 3",
        '["1", "pass", "3"]',
        "张三：1分\n李四：不叫\nAl: bid 3",
    ],
)
def test_calls_in_one_string(text):
    assert parse_calls(text) == ["1", "pass", "3"]


def test_a_closing_comma_after_an_empty_pass_is_one_too():
    assert parse_calls("1,,") == ["1", "pass", "pass"]


@pytest.mark.parametrize("text", ["1//", "bid 4", "13", "2: 1分", "bid"])
def test_refuses(text):
    with pytest.raises(UnreadableError):
        parse_calls(text)
