"""What each reason claims, checked with the plain rules alone.

The cards, seats and figures that a claim names are read from its `values`.
"""

from dataclasses import dataclass, replace

from doudizhu_engine import PASS, Cards, Play, Position, Rank, best_split, classify, legal_plays


@dataclass
class Case:
    at: Position
    play: Play
    values: dict
    deals: list  # hands by seat: the real ones, and others that the seat cannot rule out
    sample: list  # the searched deals, with their weights
    chances: dict  # by play
    points: dict  # by play
    lost: set  # the plays that are proved to lose
    rivals: list  # the best plays, best first

    def __post_init__(self):
        at, self.seats = self.at, len(self.at.cards_left)
        self.hand, self.rest = at.hand, at.hand - self.play.cards
        others = [seat for seat in range(self.seats) if seat != at.seat]
        self.foes = [seat for seat in others if not at.teammates(seat, at.seat)]
        self.mates = [seat for seat in others if seat not in self.foes]
        (self.mate,) = self.values.get("teammates", [None])
        self.next = (at.seat + 1) % self.seats
        self.leads = at.last_play is None
        self.on_foe = not self.leads and at.last_seat in self.foes
        self.small = self.play.type in ("single", "pair")
        self.on_mate = not (self.leads or self.on_foe)

    def __getitem__(self, key):
        return self.values[key]

    def cards(self, key):
        return Cards.of(self[key])

    def names(self, key, play):
        return (self[key], self.values.get(f"{key}_stands_for")) == (str(play), play.stands_for)

    def is_consistent(self):
        """Of the values that mean the same under every code."""
        given = self.values
        return (
            self.mate in (None, *self.mates)
            and set() < set(given.get("opponents", self.foes)) <= set(self.foes)
            and ("play" not in given or self.names("play", self.play))
            and given.get("type", self.play.type) == self.play.type
            and given.get("chance", self.chances[self.play]) == self.chances[self.play]
            and given.get("points", self.points[self.play]) == self.points[self.play]
            and ("rival_chance" not in given or self["rival_chance"] == self.chances[self.rival])
            and ("rival_points" not in given or self["rival_points"] == self.points[self.rival])
        )

    def rules_of(self, seat):
        return replace(self.at, seat=self.at.seat if seat is None else seat).seat_rules

    def plays(self, hand, last=None, seat=None):
        return legal_plays(hand, last, self.rules_of(seat), self.at.wild)

    def split(self, hand):
        return len(best_split(hand, self.at.seat_rules, self.at.wild))

    def wilds(self, cards):
        return sum(cards.count(rank) for rank in self.at.wild)

    def to_go(self, seat):
        assert not self.at.counts_guessed
        return self.at.cards_left[seat] - self.at.handicap * (seat != self.at.landlord)

    @property
    def answers(self):
        return self.plays(self.hand, self.at.last_play)

    @property
    def rival(self):
        return next(one for one in self.chances if self.names("rival", one))

    def counts_plays(self):
        counts = self.split(self.rest), self.split(self.hand - self.rival.cards)
        return (self["plays"], self["rival_plays"]) == counts

    def replies(self, seats, play=None):
        return [
            reply
            for hands in self.deals
            for seat in seats
            for reply in self.plays(hands[seat], play or self.play, seat)
        ]

    def in_kind(self, play=None):
        return [reply for reply in self.replies(self.foes, play) if not reply.is_bomb]

    def share(self, seats, play):
        beaten = [
            w for hands, w in self.sample if any(self.plays(hands[s], play, s) for s in seats)
        ]
        return sum(beaten) / sum(weight for _, weight in self.sample)

    def shows(self, key, seats, play):
        return abs(self[key] - self.share(seats, play)) <= 0.0001

    def compares(self):
        own = self.shows("share", self.foes, self.play)
        return own and self.shows("rival_share", self.foes, self.rival)

    def turns(self):
        """Each earlier turn's seat and play, with the seat and the play that it faced."""
        holder = last = None
        for index, play in enumerate(self.at.history):
            seat = (self.at.landlord + index) % self.seats
            if seat == holder:
                holder = last = None
            yield seat, play, holder, last
            if not play.is_pass:
                holder, last = seat, play


def alike(one, other):
    return (one.type, one.length) == (other.type, other.length)


def natural_bombs(c, cards):
    groups = [Cards.of([rank] * cards.count(rank)) for rank in sorted(set(cards))]
    rocket = c.at.rules.shape.rocket
    return [group for group in groups if len(group) >= 4] + [rocket] * (rocket in cards)


def blocks(c, handicap):
    seats = [seat for seat in c.foes if c.to_go(seat) == 1]
    highest = c.play.type == "single" and c.play.rank == max(c.hand)
    fits = all((c.at.cards_left[seat] > 1) == handicap for seat in seats)
    return seats and fits and (highest or not c.replies(seats))


def has_aim(c):
    if "plays" in c.values:
        return (c["plays"], c["rival_plays"]) == (c.split(c.rest) + 1, c.split(c.hand))
    if "teammates" in c.values:
        return c.leads and c.to_go(c.mate) == len(c.play.cards) and c.play == c.rivals[0]
    if "opponents" in c.values:
        return c.on_mate and c.next == c.at.landlord and c.play == c.rivals[0]
    return c.on_foe and c.names("last", c.at.last_play) and c.play == c.rivals[0]


def breaks(c, is_whole):
    whole = c.cards("broken")
    return is_whole(whole) and whole in c.hand and whole not in c.rest and has_aim(c)


def keeps_way_back(c):
    kept, higher = c.cards("cards"), map(Cards.of, c["higher"])
    ranks = {rank for cards in higher for rank in cards}
    backs = [one for one in c.plays(c.rest, c.play) if one.body == kept and alike(one, c.play)]
    return backs and len(ranks) <= 2 and {reply.rank for reply in c.in_kind(backs[0])} <= ranks


def leads_passed_type(c):
    for foe in c["opponents"]:
        passed = False
        for seat, play, holder, last in c.turns():
            if seat == foe and play.is_pass and holder not in c.foes:
                passed |= alike(last, c.play) and c.names("last", last)
            elif seat == foe and alike(play, c.play):
                passed = False
        if passed:
            return c.leads
    return False


def returns_teammates_type(c):
    leads = [play for seat, play, _, last in c.turns() if seat == c.mate and not last]
    return c.leads and alike(leads[-1], c.play)


def draws_out_trump(c):
    trumps = {rank for cards in c["higher"] for rank in Cards.of(cards)}
    return min(trumps) >= Rank.TWO and all(trumps & set(reply.cards) for reply in c.in_kind())


def yields_to_teammate(c):
    counts = c.values.get("count") in (None, c.at.cards_left[c.mate])
    return c.play == PASS and c.at.last_seat == c.mate and counts


def raises(c, plays):
    return any(play.factor(c.at.rules) > 1 for play in plays)


def blocks_over_teammate(c):
    return c.on_mate and c.next == c.at.landlord and c.names("last", c.at.last_play)


CLAIMS = {
    "goes_out": lambda c: len(c.rest) <= c.at.handicap * (c.at.seat != c.at.landlord),
    "goes_out_next": lambda c: c.names("kept", classify(c.rest, c.at.rules, c.at.wild)),
    "nears_handicap": lambda c: (
        c.at.seat != c.at.landlord
        and c["count"] == c.at.handicap
        and any(len(c.rest - one.cards) <= c.at.handicap for one in c.plays(c.rest))
    ),
    "feeds_teammate": lambda c: (
        c.leads and c.to_go(c.mate) == 1 and c.play.cards == Cards.of([min(c.hand)])
    ),
    "feeds_pair": lambda c: (
        (c.leads, c.to_go(c.mate), c.play.type) == (True, 2, "pair")
        and all(c.hand.count(rank) < 2 for rank in range(c.play.rank))
    ),
    "wins_lead_to_feed": lambda c: (
        (c.on_foe, c.to_go(c.mate), c["cards"]) == (True, 1, str(min(c.rest)))
        and (c.play.is_bomb or not c.replies(c.foes))
    ),
    "blocks_landlord": lambda c: c.foes == [c.at.landlord] and blocks(c, False),
    "blocks_farmer": lambda c: c.at.seat == c.at.landlord and blocks(c, False),
    "blocks_handicap": lambda c: c.at.seat == c.at.landlord and blocks(c, True),
    "avoids_pair": lambda c: (
        c.leads
        and {*map(c.to_go, c["opponents"])} == {2}
        and c.play.type != "pair"
        and max(c.hand.counts) > 1
    ),
    "stops_opponent": lambda c: (
        c["opponents"] == [c.at.last_seat] and c["count"] == c.to_go(c.at.last_seat) <= 4
    ),
    "blocks_before_landlord": lambda c: (
        (c.seats > 2, c.next, c.small) == (True, c.at.landlord, True)
        and Rank.TEN <= c.play.rank <= Rank.TWO
        and (
            blocks_over_teammate(c)
            or any(alike(one, c.play) and c.play.beats(one) for one in c.answers)
        )
    ),
    "leads_low_to_teammate": lambda c: (
        c.leads and c.small and c.next == c.mate and c.play.rank < Rank.TEN
    ),
    "unbeatable": lambda c: not c.replies(c.foes),
    "top_of_type": lambda c: not c.in_kind(),
    "draws_out_trump": draws_out_trump,
    "keeps_way_back": keeps_way_back,
    "leads_passed_type": leads_passed_type,
    "returns_teammates_type": returns_teammates_type,
    "leads_chain": lambda c: c.leads and c.play.length > 1 and c["count"] == len(c.play.cards),
    "carries_low_cards": lambda c: (
        c.cards("cards") == c.play.kickers
        and all(rank <= Rank.TEN and not c.rest.count(rank) for rank in c.play.kickers)
    ),
    "follows_with_spare": lambda c: (
        not (c.leads or c.wilds(c.play.cards)) and c.split(c.rest) < c.split(c.hand)
    ),
    "denies_free_lead": lambda c: c["opponents"] == [c.next] == [c.at.last_seat],
    "breaks_bomb": lambda c: breaks(
        c,
        lambda cards: (
            cards in natural_bombs(c, c.hand) and not (c.play.is_bomb and cards in c.play.cards)
        ),
    ),
    "breaks_chain": lambda c: breaks(c, lambda cards: classify(cards, c.at.rules).length > 1),
    "splits_trumps": lambda c: (
        c.play.type == "single"
        and c.play.rank >= Rank.ACE
        and c["cards"] == str(c.play) * c.hand.count(c.play.rank) != str(c.play)
    ),
    "keeps_bomb": lambda c: (
        natural_bombs(c, c.hand) == natural_bombs(c, c.rest) != []
        and any(set(one.cards) & set(c.cards("kept")) for one in c.answers)
    ),
    "raises_stake": lambda c: raises(c, [c.play]) and c["chance"] >= 0.8,
    "saves_stake": lambda c: (
        raises(c, c.answers) and not c.play.is_bomb and max(c.chances.values()) <= 0.15
    ),
    "uses_wild": lambda c: c.wilds(c.play.cards) and (c.play.is_bomb or c.play.length > 1),
    "keeps_wilds": lambda c: not c.wilds(c.play.cards) and c.wilds(c.rival.cards),
    "only_move": lambda c: not c.answers and c.names("last", c.at.last_play),
    "yields_to_teammate": yields_to_teammate,
    "leaves_to_teammate": lambda c: c.play == PASS and c.on_foe and c.next == c.mate,
    "saves_wilds": lambda c: c.play == PASS and all(c.wilds(one.cards) for one in c.answers),
    "saves_high_cards": lambda c: all(
        (one.is_bomb or max(one.cards) >= Rank.ACE) and not c.rival.beats(one) for one in c.answers
    ),
    "keeps_combinations": lambda c: all(
        c.split(c.hand - one.cards) >= c.split(c.hand) for one in c.answers
    ),
    "sheds_lowest": lambda c: (
        not c.rest.count(min(c.hand)) and set(c.cards("cards")) == {min(c.hand)}
    ),
    "plays_left": lambda c: c["plays"] == c.split(c.rest),
    "fewer_plays": lambda c: c.counts_plays() and c["plays"] < c["rival_plays"],
    "teammate_may_go_out": lambda c: (
        c.to_go(c.mate) == len(c.play.cards) and c.shows("share", [c.mate], c.play)
    ),
    "harder_to_beat": lambda c: c.compares() and c["share"] < c["rival_share"],
    "saves_higher_play": lambda c: (
        c.compares() and c.rival.beats(c.play) and c.rival.body in c.rest
    ),
    "likely_to_hold": lambda c: c.shows("share", c.foes, c.play) and c["share"] <= 0.35,
    "wins_more": lambda c: c["chance"] > c["rival_chance"] and [c.play, c.rival] == c.rivals[:2],
    "scores_more": lambda c: c["points"] > c["rival_points"] and c.play == c.rivals[0],
    "lost_anyway": lambda c: c.lost == c.chances.keys(),
    "sure_loss": lambda c: c.play in c.lost != c.chances.keys(),
    "overtakes_to_block": blocks_over_teammate,
    "overtakes_to_run": lambda c: c.on_mate and c["plays"] == c.split(c.rest),
    "overtakes_for_lead": lambda c: c.on_mate and c.play != PASS,
}
# In these, `play` is the worse move and `rivals[0]` the better one.
FAULT_CLAIMS = {
    "misses_sure_win": lambda c: c.chances[c.rivals[0]] == 1 > c.chances[c.play],
    "sure_loss": CLAIMS["sure_loss"],
    "misses_feed": lambda c: c.to_go(c.mate) <= 2 and c.rivals[0] != PASS,
    "misses_block": lambda c: (
        c.rivals[0] != PASS and (c.next == c.at.landlord or min(map(c.to_go, c.foes)) <= 2)
    ),
    "overtakes_teammate": lambda c: c.at.last_seat == c.mate and c.rivals[0] == PASS != c.play,
    "gives_up_trick": lambda c: c.on_foe and c.play == PASS,
    "easier_to_beat": lambda c: c.compares() and c["share"] > c["rival_share"],
    "wrecks_bomb": lambda c: (
        c.cards("broken") in natural_bombs(c, c.hand - c.rivals[0].cards)
        and c.cards("broken") not in c.rest
    ),
    "wastes_bomb": lambda c: c.play.is_bomb > c.rivals[0].is_bomb,
    "wastes_wild": lambda c: c.wilds(c.play.cards) > c.wilds(c.rivals[0].cards),
    "wastes_high_cards": lambda c: (
        max(c.play.body) >= Rank.ACE and c.play.body in c.hand - c.rivals[0].cards
    ),
    "more_plays": lambda c: c.counts_plays() and c["plays"] > c["rival_plays"],
    "raises_lost_stake": lambda c: raises(c, [c.play]) and c["chance"] <= 0.15,
    "misses_stake": lambda c: c.rival.factor(c.at.rules) > c.play.factor(c.at.rules),
    "lower_chance": lambda c: c["chance"] < c["rival_chance"],
    "fewer_points": lambda c: c["points"] <= c["rival_points"],
}
