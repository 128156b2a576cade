"""What every reason's sentences and values must be like."""

import json
import re

# All that a number may be in an English sentence, other than a card that follows an article.
COUNTS = (
    r"\d+%|[+-]\d+\.\d\d|[\d.]+ (more |top |wild )?(cards?|plays?|tricks|wilds|times)\b"
    r"|(leave|not|[Bb]idding) \d+|\d of the"
)
CARDS = r"\b(the|an?|wild) (10|[2-9])\b(?!-)|\b(10|[2-9])s\b|(10|[2-9JQKA])(-(10|[2-9JQKA]))+"


def check_wording(reason, meanings):
    en, zh = reason.text.en, reason.text.zh
    rest = re.sub(CARDS, "", re.sub(COUNTS, "", en), flags=re.I)
    assert not re.search(r"\d|\b[2-9TJQKABR]+\b", rest.removeprefix("A ")), reason
    assert not re.search("[a-zTBR{}]|  ", zh), reason
    assert json.loads(json.dumps(reason.values)) == reason.values
    always, _, sometimes = meanings[reason.code].partition("Values:")[2].partition("sometimes")
    always, sometimes = (set(re.findall("`(\\w+)`", keys)) for keys in (always, sometimes))
    keys = {key.removesuffix("_stands_for") for key in reason.values}
    assert always <= keys <= always | sometimes, reason
    figures = [value for value in reason.values.values() if isinstance(value, float)]
    for shown in re.findall(r"(\d+)%", en):
        assert f"{shown}%" in zh
        assert any(abs(int(shown) - 100 * figure) <= 1 for figure in figures), reason
