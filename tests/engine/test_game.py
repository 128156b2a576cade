from random import Random

import pytest
from douzero.env.game import GameEnv

from benchmarks.arena.rule_agent import to_numbers
from benchmarks.http_load.traffic import random_rules
from doudizhu_engine import (
    PASS,
    PRESETS,
    Cards,
    DoudizhuError,
    Game,
    Rules,
    Table,
    deal,
    parse_cards,
    read_table,
)

POSITIONS = ("landlord", "landlord_down", "landlord_up")


class Puppet:
    move = None

    def act(self, infoset):
        return self.move


def test_games_follow_douzeros_referee():
    """That referee differs from ours on which kickers may go together, so those are not played."""
    random, puppet = Random(1), Puppet()
    for seed in range(40):
        game = Game.deal(seed, Rules(spring=False)).after(3)
        order = [(game.seat + step) % 3 for step in range(3)]
        referee = GameEnv(dict.fromkeys(POSITIONS, puppet))
        referee.card_play_init(
            {
                name: to_numbers(game.hands[seat])
                for name, seat in zip(POSITIONS, order, strict=True)
            }
            | {"three_landlord_cards": to_numbers(game.bottom)}
        )
        while not referee.game_over:
            seen = referee.game_infoset
            assert not game.finished
            assert POSITIONS[order.index(game.seat)] == referee.acting_player_position
            assert to_numbers(game.hands[game.seat]) == seen.player_hand_cards
            assert to_numbers((game.last_play or PASS).cards) == seen.last_move
            ours = {tuple(to_numbers(move.cards)): move for move in game.legal_moves()}
            theirs = set(map(tuple, seen.legal_actions))
            assert all(len(move) >= 6 for move in theirs - set(ours))
            assert all(ours[move].kickers for move in set(ours) - theirs)
            move = random.choice(sorted(theirs & set(ours)))
            puppet.move, game = list(move), game.after(ours[move])
            referee.step()
        stake = (3 << referee.get_bomb_num()) * (1 if referee.get_winner() == "landlord" else -1)
        assert game.finished
        assert [game.score().scores[seat] for seat in order] == [2 * stake, -stake, -stake]


def test_a_view_is_what_the_seat_would_report():
    random = Random(2)
    for seed in range(40):
        game, history = Game.deal(seed, random_rules(random)), []
        while not game.finished:
            move = random.choice(game.legal_moves())
            if game.phase == "play":
                table = Table(
                    first_bidder=game.first_bidder,
                    calls=game.auction.calls,
                    bottom=game.bottom,
                    history=history,
                )
                assert game.view() == read_table(table, game.rules, game.hands[game.seat])
                resumed = Game.resume(read_table(table, game.rules), game.hands)
                assert resumed.after(move).view() == game.after(move).view()
                history.append(move.cards)
            game = game.after(move)
        assert (game.legal_moves(), sum(game.score().scores)) == ([], 0)


def test_a_game_has_the_cards_of_the_deal_with_its_seed():
    game, dealt = Game.deal(seed=5), deal(seed=5)
    assert game.hands == tuple(map(parse_cards, dealt.hands))
    assert (game.bottom, game.seat) == (parse_cards(dealt.bottom), dealt.first_bidder)


def test_a_void_deal_is_finished_and_scores_nothing():
    game = Game.deal(seed=1).after("pass").after("pass").after("不叫")
    assert (game.phase, game.finished, game.score().scores) == ("redeal", True, (0, 0, 0))


def test_a_blind_bid_hides_the_hand_and_then_the_bottom():
    game = Game.deal(seed=1, rules=PRESETS["chengdu"])
    assert game.call_view()["hand"] is None
    game = game.after("blind")
    assert (game.call_view()["bottom"], game.view().bottom) == (None, None)
    assert game.after("pass").after("pass").view().bottom == game.bottom


def test_two_hands_play_on_as_a_puzzle():
    hands = [Cards.of("3322"), Cards.of("KA")]
    game = Game.resume(read_table(Table(), open_hands=hands), hands)
    game = game.after(Cards.of("33")).after(PASS)
    assert (game.seat, game.last_play) == (0, None)
    assert game.after(Cards.of("22")).score().winner == "landlord"


@pytest.mark.parametrize(
    ("moves", "message"),
    [
        ([PASS], "time for a call"),
        (["rob"], "cannot call rob"),
        (["3", PASS], "may not pass"),
        (["3", Cards.of("34")], "not a play"),
        (["3", Cards.of("333444555666777")], "its hand lacks"),
        (["pass"] * 4, "game is over"),
    ],
)
def test_an_illegal_move_is_refused(moves, message):
    game = Game.deal(seed=1)
    for move in moves[:-1]:
        game = game.after(move)
    with pytest.raises(DoudizhuError, match=message):
        game.after(moves[-1])
