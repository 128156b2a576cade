"""The DouZero demo protocol, with the `douzero` package as the referee."""

from random import Random
from types import SimpleNamespace

import pytest
from douzero.env.game import GameEnv
from douzero.env.move_generator import MovesGener

from doudizhu_service.compat.forms import POSITIONS
from tests.contract import breaches

LETTER_OF = dict(zip([*range(3, 15), 17, 20, 30], "3456789TJQKA2XD", strict=True))
NUMBER_OF = {letter: number for number, letter in LETTER_OF.items()}
DECK = [*range(3, 15), 17] * 4 + [20, 30]


def letters(cards):
    return "".join(LETTER_OF[card] for card in sorted(cards))


def numbers(text):
    return [NUMBER_OF[letter] for letter in text]


def form_of(view):
    return {
        "player_position": POSITIONS.index(view.player_position),
        "player_hand_cards": letters(view.player_hand_cards),
        "other_hand_cards": letters(view.other_hand_cards),
        "three_landlord_cards": letters(view.three_landlord_cards),
        "card_play_action_seq": ",".join(map(letters, view.card_play_action_seq)),
        "bomb_num": view.bomb_num,
        **{f"num_cards_left_{name}": view.num_cards_left_dict[name] for name in POSITIONS},
        **{f"last_move_{name}": letters(view.last_move_dict[name]) for name in POSITIONS},
        **{f"played_cards_{name}": letters(view.played_cards[name]) for name in POSITIONS},
    }


@pytest.fixture
def post(client):
    def send(name, form):
        path = f"/compat/douzero/{name}"
        response = client.post(path, data=form)
        assert not breaches("POST", path, response.status_code, response.mimetype, response.json)
        return response.json

    return send


class FrontEnd:
    """Plays its scripted moves, and then the highest `result`, as the web clients do."""

    def __init__(self, post, script=()):
        self.post, self.script = post, list(script)

    def act(self, view):
        if self.script:
            return numbers(self.script.pop(0))
        form = form_of(view)
        listed = self.post("legal", form | {"rival_move": letters(view.last_move)})["legal_action"]
        assert set(listed.split(",")) == set(map(letters, view.legal_actions))
        reply = self.post("predict", form)
        assert reply["status"] == 0, reply
        assert 1 <= len(reply["result"]) <= 3
        assert reply["result"].keys() == reply["win_rates"].keys() <= set(listed.split(","))
        best = max(reply["result"], key=lambda play: float(reply["result"][play]))
        assert best == next(iter(reply["result"]))
        return numbers(best)


def start(post, seed, landlord_holds="", script=()):
    rest = DECK.copy()
    for card in numbers(landlord_holds):
        rest.remove(card)
    deck = numbers(landlord_holds) + Random(seed).sample(rest, len(rest))
    game = GameEnv(dict.fromkeys(POSITIONS, FrontEnd(post, script)))
    hands = dict(zip(POSITIONS, map(sorted, (deck[:20], deck[20:37], deck[37:])), strict=True))
    game.card_play_init(hands | {"three_landlord_cards": sorted(deck[17:20])})
    return game


@pytest.mark.parametrize("opening", ["", "3333XD", "333444555666777K", "333444555KKK"])
def test_whole_games_even_after_odd_kickers(post, opening):
    game = start(post, len(opening), opening, [opening] if opening else [])
    while not game.game_over:
        game.step()
    assert game.get_winner() in ("landlord", "farmer")


def referees_plays(hand, rival):
    seat = {"landlord": SimpleNamespace(player_hand_cards=sorted(hand))}
    game = SimpleNamespace(
        info_sets=seat, acting_player_position="landlord", card_play_action_seq=[sorted(rival)]
    )
    game.card_play_action_seq *= bool(rival)
    return set(map(letters, GameEnv.get_legal_card_play_actions(game)))


def dense_hand(random):
    """Trios and fours in a row, where the referee's ways are its own."""
    ranks = sorted(set(DECK))
    start = random.randrange(11)
    row = [rank for rank in ranks[start : start + random.randint(2, 6)] if rank < 20]
    hand = [rank for rank in row for _ in range(random.choice((3, 3, 3, 4)))]
    for rank in random.sample([rank for rank in ranks if rank not in row], 3):
        hand += [rank] * random.randint(1, DECK.count(rank))
    return sorted(hand[:20])


def test_legal_offers_what_the_referee_does(post):
    random = Random(1)
    asked = [(numbers("JJJQQQKKKAAA"), numbers("6667778889TJ"))]
    asked += [(numbers("55556666777888"), numbers(rival)) for rival in ("", "33334444")]
    for _ in range(40):
        hand, by_size = dense_hand(random), {}
        for lead in MovesGener(dense_hand(random)).gen_moves():
            by_size.setdefault(len(lead), []).append(lead)
        asked += [(hand, []), *((hand, random.choice(leads)) for leads in by_size.values())]
    for hand, rival in asked:
        form = {"player_hand_cards": letters(hand), "rival_move": letters(rival)}
        listed = post("legal", form)["legal_action"].split(",")
        assert sorted(listed) == sorted(referees_plays(hand, rival)), form


def test_legal_lists_the_pass_and_then_the_hints(post):
    reply = post("legal", {"player_hand_cards": "7DX4455", "rival_move": "3"})
    assert reply == {"status": 0, "message": "success", "legal_action": ",7,4,5,X,D,XD"}
    assert post("legal", {"player_hand_cards": "33", "rival_move": ""})["legal_action"] == "33,3"
    assert post("legal", {"player_hand_cards": "33", "rival_move": "XD"})["legal_action"] == ""
    assert post("legal", {"player_hand_cards": "33", "rival_move": "35"})["status"] == -1


def test_a_client_that_sends_no_sequence_still_gets_a_legal_answer(post):
    game = start(post, 1, "2", ["2"])
    game.step()
    reply = post("predict", form_of(game.game_infoset) | {"card_play_action_seq": ""})
    assert reply["result"].keys() <= set(map(letters, game.game_infoset.legal_actions))


@pytest.mark.parametrize(
    ("change", "status"),
    [
        ({"player_position": "3"}, 1),
        ({"player_position": None}, 1),
        ({"player_hand_cards": ""}, 2),
        ({"player_hand_cards": "3" * 21}, 2),
        ({"player_position": "1"}, 3),
        ({"num_cards_left_landlord": "19"}, 4),
        ({"num_cards_left_landlord_up": "18"}, 5),
        ({"three_landlord_cards": "3456"}, 6),
        ({"other_hand_cards": "345"}, 7),
        ({"other_hand_cards": "3" * 34}, -1),
        ({"num_cards_left_landlord_up": "many"}, -1),
        ({"card_play_action_seq": "?"}, -1),
        ({"other_hand_cards": None}, -1),
        ({"padding": "x" * 70_000}, -1),
    ],
    ids=range(14),
)
def test_error_statuses(post, change, status):
    reply = post("predict", form_of(start(post, 1).game_infoset) | change)
    assert reply["status"] == status
    assert reply["message"] != "success"
