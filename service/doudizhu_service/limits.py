"""The bound on every size and number in a request. Each is set well above real use."""

from doudizhu_engine.advice.results import MAX_SEED, MAX_TOP
from doudizhu_engine.game.players import FULL_SKILL
from doudizhu_engine.game.scoring import MAX_POINTS
from doudizhu_engine.game.shape import BOMB_SIZE, FOUR_PLAYERS
from doudizhu_engine.notation.logs import MAX_TURN_TEXT, MAX_TURNS

SEATS, LANDLORD_CARDS = FOUR_PLAYERS.seats, FOUR_PLAYERS.landlord_size
BODY_BYTES = 64 * 1024
CARDS_TEXT = MAX_TURN_TEXT  # characters in a string of cards
CARD_TEXT = 32  # characters in one item of a list of cards, or in a call
CARDS_LIST = len(FOUR_PLAYERS.deck)
CARD_NUMBER = 10**18 - 1  # or its negative, as an app's own number for a card
CARD_MAP = 256  # items in an app's own notation
HISTORY = MAX_TURNS
HISTORY_TEXT = 16 * 1024  # characters in a history that is one string
CALLS = 16
BOMBS = CARDS_LIST // BOMB_SIZE  # with the rocket
UNIT = 1_000_000
MULTIPLIER = 1_000_000_000
POINTS = MAX_POINTS
SEED = MAX_SEED
TIME_MS = 10_000
TOP = MAX_TOP
CONSIDER = 10
SKILL = FULL_SKILL
ERRORS = 20  # listed in one problem
