"""The codes of the reasons that come with advice. Later releases may add to them."""

PLAY_REASONS = {
    "goes_out": "The play empties the hand.",
    "doubles_sure_win": "A proved win that also collects a bomb, the rocket or a spring.",
    "sure_win": "A proved win, however the unseen cards lie.",
    "goes_out_next": "What is left is a single play.",
    "feeds_teammate": "A lead of a single that a teammate with one card left may beat.",
    "blocks_landlord": "The landlord has one card left, and the play is not a single that it could "
    "beat, or is the highest single held.",
    "blocks_farmer": "The same, for a landlord against a farmer with one card left.",
    "unbeatable": "No opponent can beat the play with any of the unseen cards.",
    "keeps_bomb": "Leaves a bomb or the rocket whole, where another move would break or spend it.",
    "fewer_plays": "Leaves fewer plays than another of the suggested or favoured moves.",
    "yields_to_teammate": "A pass that lets a teammate's play stand.",
    "keeps_combinations": "A pass, where no answer would shorten the hand's best split.",
    "saves_high_cards": "A pass, where every answer would spend an ace, a 2, a joker or a bomb.",
    "sheds_lowest": "Gets rid of the hand's lowest rank.",
    "only_move": "Nothing else is legal.",
    "plays_left": "How many plays the hand needs after this move.",
}

CALL_REASONS = {
    "only_call": "Nothing else is legal.",
    "unseen_hand": "The call is made before the hand is seen.",
    "likely_win": "This seat's side wins more of the sampled deals than it loses.",
    "likely_loss": "This seat's side loses at least as many of the sampled deals as it wins.",
    "redeal": "The call voids the deal.",
    "holds_bombs": "The hand holds a bomb or the rocket.",
    "holds_wilds": "The hand holds two or more cards of the wild ranks known so far.",
    "strong_trumps": "The hand holds at least half of the six 2s and jokers.",
    "weak_trumps": "The hand holds at most one of the six 2s and jokers.",
    "plays_needed": "How many plays the hand needs.",
}

FAULT_REASONS = {
    "lower_chance": "The search gives it a lower chance to win than the best.",
    "fewer_points": "The search expects fewer points of it than of the best.",
}
