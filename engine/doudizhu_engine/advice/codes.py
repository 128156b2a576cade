"""The codes of the reasons that come with advice. Later releases may add to them.

Each meaning ends with the keys of the reason's `values`, if it has any.
"""

PLAY_REASONS = {
    "goes_out": "The play empties the hand, or takes a farmer down to the handicap.",
    "doubles_sure_win": "A proved win that also collects a bomb, the rocket or a spring. Values: "
    "`multiple`.",
    "sure_win": "A proved win, however the unseen cards lie.",
    "starts_run": "A farmer wins however the unseen cards lie, if its teammate keeps out of the "
    "way.",
    "lost_anyway": "Every move is proved to lose to best play.",
    "sure_loss": "This move is proved to lose to best play, and another is not.",
    "goes_out_next": "What is left is a single play. Values: `kept`.",
    "feeds_teammate": "A lead of a single that a teammate with one card left may beat. Values: "
    "`teammates`.",
    "blocks_landlord": "The landlord has one card left, and the play is not a single that it "
    "could beat, or is the highest single held. Values: `opponents`.",
    "blocks_farmer": "The same, for a landlord against a farmer with one card left. Values: "
    "`opponents`.",
    "unbeatable": "No opponent can beat the play with any of the unseen cards.",
    "keeps_bomb": "Leaves a bomb or the rocket whole, where another move would break or spend it. "
    "Values: `kept`.",
    "fewer_plays": "Leaves fewer plays than another of the best plays. Values: `plays`, `rival`, "
    "`rival_plays`.",
    "yields_to_teammate": "A pass that lets a teammate's play stand. Values: `teammates`; "
    "sometimes `count`.",
    "keeps_combinations": "A pass, where no answer would shorten the hand's best split.",
    "saves_high_cards": "A pass, where every answer would spend an ace, a 2, a joker or a bomb. "
    "Values: `rival`.",
    "sheds_lowest": "Gets rid of the hand's lowest rank, other than as a kicker. Values: `cards`.",
    "only_move": "Nothing else is legal. Values: `last`.",
    "plays_left": "How many plays the hand needs after this move. Values: `plays`.",
    "nears_handicap": "One more play can take this farmer down to the handicap. Values: `count`.",
    "feeds_pair": "A lead of the lowest pair, which a teammate with two cards left may beat. "
    "Values: `teammates`.",
    "wins_lead_to_feed": "A bomb or an unbeatable answer to the landlord, which keeps a single "
    "that a teammate with one card left may beat. Values: `cards`, `teammates`.",
    "blocks_handicap": "The farmer is one card from the handicap, and cannot beat the play, or it "
    "is the highest single held. Values: `opponents`.",
    "avoids_pair": "An opponent has two cards to go, and the hand holds a pair but leads none. "
    "Values: `opponents`.",
    "stops_opponent": "Beats an opponent who has at most four cards to go. Values: `opponents`, "
    "`count`.",
    "blocks_before_landlord": "The farmer before the landlord plays a single or a pair from 10 to "
    "2, over a teammate or in place of a lower one. Values: `play`, `opponents`; sometimes "
    "`teammates`, `last`.",
    "overtakes_to_block": "Any other play over a teammate that raises what the landlord, who is "
    "next, must beat. Values: `play`, `opponents`, `teammates`, `last`.",
    "overtakes_to_run": "A play over a teammate that leaves at most two plays, or starts a "
    "proved win or a run. Values: `teammates`, `plays`.",
    "overtakes_for_lead": "A play over a teammate that only the next lead speaks for. Values: "
    "`teammates`.",
    "leads_low_to_teammate": "The farmer after the landlord leads a single or a pair below 10. "
    "Values: `teammates`, `opponents`.",
    "top_of_type": "An opponent can beat it only with a bomb or the rocket.",
    "draws_out_trump": "An opponent can beat it only with a 2, a joker or a bomb. Values: "
    "`higher`.",
    "keeps_way_back": "Keeps a higher play of the same type, with at most two ranks out above it. "
    "Values: `cards`, `higher`.",
    "leads_passed_type": "Leads a type that an opponent passed on, and has not played since. "
    "Values: `type`, `opponents`, `last`.",
    "returns_teammates_type": "Leads the type of the teammate's last lead, other than a single. "
    "Values: `teammates`, `type`.",
    "leads_chain": "Leads a straight, a pair chain or a plane. Values: `type`, `count`.",
    "carries_low_cards": "The kickers are the hand's last cards of ranks up to 10. Values: "
    "`cards`.",
    "follows_with_spare": "An answer up to the king, with no wild, that shortens the best split. "
    "Values: `play`; sometimes `teammates`.",
    "denies_free_lead": "Beats an opponent who would lead next after a pass. Values: `opponents`.",
    "breaks_bomb": "Breaks up a bomb or the rocket, to save plays or for the aim that it names. "
    "Values: `broken`; sometimes `plays`, `rival_plays`, `last`, `teammates`, `opponents`.",
    "breaks_chain": "The best play breaks up a straight or a pair chain, for the aim it names. "
    "Values: `broken`; sometimes `last`, `teammates`, `opponents`.",
    "splits_trumps": "Answers with one of two or three aces or 2s. Values: `cards`, `count`.",
    "raises_stake": "A bomb that raises what the seat can win, with a chance of at least 80%. "
    "Values: `chance`.",
    "saves_stake": "Plays no bomb, where one would raise what the seat can lose and no move has a "
    "chance above 15%.",
    "uses_wild": "A wild card completes a chain or a bomb. Values: `type`.",
    "keeps_wilds": "Spends no wild card, where another of the best moves does. Values: `rival`.",
    "saves_wilds": "A pass, where every answer would spend a wild card.",
    "leaves_to_teammate": "A pass on the landlord, with the teammate still to answer. Values: "
    "`teammates`.",
    "teammate_may_go_out": "The share of the searched deals in which the teammate's last cards "
    "beat the play. Values: `teammates`, `share`.",
    "harder_to_beat": "An opponent can beat it in clearly fewer of the searched deals than "
    "another of the best plays. Values: `opponents`, `share`, `rival`, `rival_share`.",
    "saves_higher_play": "It is about as hard to beat as a higher play of its type, which is "
    "kept. Values: `play`, `share`, `rival`, `rival_share`.",
    "likely_to_hold": "An opponent can beat it in at most 35% of the searched deals. Values: "
    "`opponents`, `share`.",
    "wins_more": "The best move wins more often than the next, by more than their two margins. "
    "Values: `chance`, `rival`, `rival_chance`.",
    "scores_more": "The best move has more expected points than one that clearly wins more often. "
    "Values: `points`, `rival`, `rival_points`.",
}

FAULT_REASONS = {
    "misses_sure_win": "The better move is a proved win, and this one is not. Values: `rival`.",
    "sure_loss": "This move is proved to lose in every layout, and the better one is not.",
    "raises_lost_stake": "A bomb that raises what the seat can lose, with a chance of at most "
    "15%. Values: `chance`.",
    "misses_stake": "Gives up a bomb that would raise what the seat can win, with a chance of at "
    "least 80%. Values: `rival`.",
    "misses_feed": "Only the better move feeds a teammate with one or two cards left. Values: "
    "`teammates`, `rival`.",
    "misses_block": "Only the better move blocks an opponent. Values: `opponents`, `rival`.",
    "overtakes_teammate": "Beats a teammate's play, where a pass is better. Values: `teammates`.",
    "gives_up_trick": "Passes on an opponent's play, where beating it is better. Values: "
    "`opponents`, `rival`.",
    "easier_to_beat": "An opponent can beat it in clearly more of the searched deals. Values: "
    "`opponents`, `share`, `rival`, `rival_share`.",
    "wrecks_bomb": "Breaks up a bomb or the rocket that the better move keeps. Values: `broken`.",
    "wastes_bomb": "A bomb or the rocket, where the better move is neither; or a chained bomb, "
    "where it is not. Values: `play`.",
    "wastes_wild": "Spends more wild cards. Values: `rival`.",
    "wastes_high_cards": "Spends aces, 2s or a joker that the better move keeps. Values: `cards`, "
    "`rival`.",
    "more_plays": "Leaves more plays. Values: `plays`, `rival`, `rival_plays`.",
    "lower_chance": "The search gives it a lower chance to win than the best. Values: `chance`, "
    "`rival`, `rival_chance`.",
    "fewer_points": "The search expects fewer points of it than of the best. Values: `points`, "
    "`rival`, `rival_points`.",
}

CALL_REASONS = {
    "only_call": "Nothing else is legal.",
    "unseen_hand": "The call is made before the hand is seen.",
    "likely_win": "This seat's side wins at least 52% of the sampled deals. Never said of a "
    "declined double. Values: `chance`.",
    "likely_loss": "It wins at most 48%. Said of a declined double, or of a bid or double that "
    "ranks below a pass. Values: `chance`.",
    "bid_would_lose": "A pass or a look, where the best bolder call wins at most 48%. Values: "
    "`rival`, `rival_chance`.",
    "scores_more": "The best call has clearly more expected points than a pass. If it is the "
    "pass, than the next. Values: `points`, `rival`, `rival_points`.",
    "wins_more": "The same for the chance to win, if the points are not clearly higher. Values: "
    "`chance`, `rival`, `rival_chance`.",
    "fewer_points": "It has clearly fewer expected points than the best call. Values: `points`, "
    "`rival`, `rival_points`.",
    "lower_chance": "The same for the chance to win, if the points are not clearly lower. Values: "
    "`chance`, `rival`, `rival_chance`.",
    "close_call": "Neither figure clearly tells it from the other call. Values: `rival`.",
    "stake_at_limit": "A cap or a balance leaves a double nothing to change.",
    "redeal": "The call voids the deal.",
    "holds_bombs": "The hand holds a bomb or the rocket. Values: `bombs`.",
    "holds_wilds": "The hand holds two or more cards of the wild ranks known so far. Values: "
    "`count`.",
    "strong_trumps": "The hand holds at least half of the six 2s and jokers. Values: `count`, "
    "`total`.",
    "weak_trumps": "The hand holds at most one of the six 2s and jokers. Values: `count`, `total`.",
    "plays_needed": "The hand needs at most six plays, for a bid or a double; or at least eight, "
    "for a pass. Values: `plays`.",
}
