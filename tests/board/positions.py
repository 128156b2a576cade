"""Fields of links that several tests open."""

from doudizhu_engine import deal

FIRST_TO_BID = next(seed for seed in range(1, 99) if deal(seed).first_bidder == 0)
BIDDING = {"tab": "play", "seed": FIRST_TO_BID}
OPENING = BIDDING | {"calls": "3"}

POSITION = {"hand": "4 7 99 K", "last": "6", "previous": 8, "next": 9}
# The user has only a straight left, and the lead.
LAST_TURN = {"hand": "6789TJQKA", "history": "333444555 / 不出 / 过 / BR / pass / pass"}
FINISHED = LAST_TURN | {"turns": "6789TJQKA"}
