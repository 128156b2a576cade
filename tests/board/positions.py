"""Fields of links that several tests open."""

from doudizhu_engine import deal

FIRST_TO_BID = next(seed for seed in range(1, 99) if deal(seed).first_bidder == 0)
BIDDING = {"tab": "play", "seed": FIRST_TO_BID}
OPENING = BIDDING | {"calls": "3"}

POSITION = {"hand": "4 7 99 K", "last": "6", "previous": 8, "next": 9}
# The user has only a straight left, and the lead.
LAST_TURN = {
    "way": "history",
    "hand": "6789TJQKA",
    "history": "333444555 / 不出 / 过 / BR / pass / pass",
}
FINISHED = LAST_TURN | {"hand": "333444555 BR 6789TJQKA"}
FINISHED["history"] += " / 6789TJQKA"
# The user is a farmer, and the landlord has yet to lead.
FARMER = {"way": "history", "seat": 1, "hand": "3 44 55 66 88 99 10 J KKK A"}
