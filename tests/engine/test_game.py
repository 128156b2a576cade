from dataclasses import replace
from math import inf, prod
from random import Random

import pytest
from douzero.env.game import GameEnv

from benchmarks.arena.douzero_table import to_numbers
from doudizhu_engine import (
    PASS,
    PRESETS,
    Cards,
    DoudizhuError,
    Game,
    Multipliers,
    Rank,
    Rules,
    Table,
    count_cards,
    deal,
    hints,
    legal_plays,
    parse_cards,
    read_table,
    readings,
)
from tests.traffic import random_rules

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
        rules = room_rules(random) if seed % 2 else random_rules(random)
        game, history = Game.deal(seed, rules), []
        while not game.finished:
            move = random.choice(game.legal_moves())
            if game.phase == "play":
                table = Table(
                    first_bidder=game.first_bidder,
                    calls=game.auction.calls,
                    bottom=game.bottom,
                    history=history,
                    wild=game.wild or None,
                )
                assert game.view() == read_table(table, game.rules, game.hands[game.seat])
                resumed = Game.resume(read_table(table, game.rules), game.hands)
                assert resumed.after(move).view() == game.after(move).view()
                history.append(move)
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


def test_a_resumed_hand_cannot_hold_cards_that_it_played():
    position = read_table(Table(history=[Cards.of("3333")]))
    with pytest.raises(DoudizhuError, match="cannot hold 3 after playing 3333"):
        Game.resume(position, [Cards.of(hand) for hand in ("35", "6", "7")])


def test_two_hands_play_on_as_a_puzzle():
    hands = [Cards.of("3322"), Cards.of("KA")]
    game = Game.resume(read_table(Table(), open_hands=hands), hands)
    game = game.after("33").after("pass")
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


def room_rules(random):
    rules = PRESETS[random.choice(("happy", "wild", "two_wilds", "two_player"))]
    times = {name: random.randint(1, 5) for name in vars(rules.multipliers)}
    return replace(
        rules,
        multipliers=Multipliers(**times),
        doubling=random.choice(("off", "everyone")),
        wilds=rules.wilds or random.randrange(2),
        any_wings=random.random() < 0.3,
        passers_may_rob=random.random() < 0.5,
        max_multiplier=random.choice((None, None, 50)),
    )


def bomb_factor(play, game):
    """From the cards alone."""
    times, wilds = game.rules.multipliers, sum(game.wild.count(rank) for rank in play.cards)
    if play.type != "bomb":
        return times.rocket if play.type == "rocket" else 1
    if len(play.cards) > 4:
        return times.long_bomb
    return {0: times.bomb, 4: times.pure_bomb}.get(wilds, times.soft_bomb)


def test_variants_end_and_settle_by_their_rules():
    random = Random(3)
    for seed in range(60):
        game = Game.deal(seed, room_rules(random)).with_factor("bottom", 3)
        rules, times, seats = game.rules, game.rules.multipliers, len(game.hands)
        common, own, made = 3 * times.take, [1] * seats, [0] * seats
        game, own[1] = game.with_factor("card", 7, seat=1), 7
        while game.phase in ("bidding", "doubling"):
            call = random.choice(game.legal_moves())
            common *= times.rob if call == "rob" else 1
            own[game.seat] *= {"double": 2, "super_double": 4}.get(call, 1)
            game = game.after(call)
        if game.finished:
            continue
        landlord, goal = game.seat, (1 + game.auction.calls.count("rob")) * (seats == 2)
        over = False
        while not over:
            assert not game.finished
            seat, cycle = game.seat, hints(game.view())
            play = random.choice([*cycle.responses, *[PASS] * (cycle.passing != "not_allowed")])
            common, made[seat] = common * bomb_factor(play, game), made[seat] + bool(play.cards)
            game = game.after(play)
            over = len(game.hands[seat]) <= (0 if seat == landlord else goal)
        won = seat == landlord
        common *= times.spring if won and sum(made) == made[landlord] else 1
        common *= times.anti_spring if not won and made[landlord] == 1 else 1
        stakes = [min(common * own[landlord] * each, rules.max_multiplier or inf) for each in own]
        stakes[landlord] -= sum(stakes)
        result = game.score()
        assert game.finished
        assert result.scores == tuple(-stake if won else stake for stake in stakes)
        farmer = (landlord + 1) % seats
        listed = prod(factor.times for factor in result.factors if farmer in factor.seats)
        assert listed == common * own[landlord] * own[farmer]


def test_the_last_wild_rank_is_hidden_until_there_is_a_landlord():
    rules = PRESETS["two_wilds"]
    game, (first, second) = Game.deal(3, rules), deal(3, rules=rules).wild
    assert game.wild == game.after("take").call_view()["wild"] == Cards.of([first])
    game = game.after("take").after("pass").after("pass")
    assert game.view().wild == Cards.of([first, second])
    assert not Game.deal(3, PRESETS["wild"]).wild


def test_two_players_leave_nine_cards_unseen_and_have_no_3s_or_4s():
    for seed in range(20):
        game = Game.deal(seed, replace(PRESETS["two_player"], wilds=1)).after("take").after("pass")
        assert sorted(map(len, game.hands)) == [17, 20]
        assert len(game.view().unseen) == 17 + 9
        assert min(*game.hands[0], *game.hands[1], *game.wild) >= Rank.FIVE


def test_a_view_holds_only_the_hands_that_are_shown():
    game = Game.deal(seed=1).after("3")
    landlord, shown, hidden = ((game.seat + step) % 3 for step in range(3))
    assert game.view().shown == ()
    game = game.show(shown)
    while game.seat != landlord or len(game.hands[shown]) == 17:
        game = game.after(game.legal_moves()[0])
    seen, count = game.view(), count_cards(game.view())
    assert [seen.shown[seat] for seat in (shown, hidden)] == [game.hands[shown], None]
    assert (count.unseen, count.exact) == (game.hands[hidden], True)
    held = [play for seat in (shown, hidden) for play in legal_plays(game.hands[seat])]
    assert set(count.possible_bombs) == {play for play in held if play.is_bomb}
    assert Game.resume(seen, game.hands).view() == seen


def test_a_declared_reading_binds_the_next_seat():
    hands, rules, wild = [Cards.of("5789TJ"), Cards.of("89TJQ")], PRESETS["wild"], Cards.of("7")
    position = replace(read_table(Table(), open_hands=hands), rules=rules, wild=wild)
    game, cards = Game.resume(position, hands), Cards.of("789TJ")
    lower, _ = readings(cards, rules, wild)
    assert [str(move) for move in game.after(lower).legal_moves()] == ["89TJQ", "pass"]
    assert game.after(cards).legal_moves() == [PASS]


def test_hints_put_first_a_play_that_reaches_the_handicap():
    hands = [Cards.of("59"), Cards.of("5KKA")]
    position = read_table(Table(seat=1), open_hands=hands)
    game = Game.resume(replace(position, rules=PRESETS["two_player"], handicap=2), hands)
    first, second, *_ = hints(game.view()).responses
    assert (str(first), game.after(first).score().winner) == ("KK", "farmers")
    assert not game.after(second).finished
