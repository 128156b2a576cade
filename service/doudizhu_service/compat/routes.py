"""`/legal` and `/predict`. The handlers' docstrings describe them in the API reference."""

from collections.abc import Callable
from dataclasses import dataclass

from flask import request
from marshmallow import Schema, ValidationError

from doudizhu_engine import Cards, DoudizhuError, advice
from doudizhu_engine.game.cards import LETTERS, NO_CARDS
from doudizhu_engine.notation.numbered import DOUZERO_LETTERS
from doudizhu_service.compat import forms, positions, referee
from doudizhu_service.compat.forms import Status, StatusError
from doudizhu_service.problems import Json, ProblemError
from doudizhu_service.routes.searching import Search
from doudizhu_service.serving.admission import Admission
from doudizhu_service.serving.incoming import language, read_body

_PLAYS_RETURNED = 3
_LEAST_GAP = 1e-6
_TO_DOUZERO = str.maketrans(LETTERS, DOUZERO_LETTERS)


def legal(form: Json, admission: Admission) -> Json:
    """List the legal plays, for a DouZero front end.

    Every reply is HTTP 200; `status` tells whether the request was understood.
    """
    hand, rival = (positions.cards_in(form, name) for name in ("player_hand_cards", "rival_move"))
    plays = [NO_CARDS] * bool(rival) + referee.offered(hand, rival)
    return {"legal_action": ",".join(map(_written, plays))}


def predict(form: Json, admission: Admission) -> Json:
    """Suggest plays, for a DouZero front end.

    Every reply is HTTP 200; `status` tells whether the request was understood.
    """
    position = positions.predict_position(form)
    with Search({"top": 2 * _PLAYS_RETURNED}, admission).run() as options:
        found = advice.suggest(position, options)
    rival = position.last_play.cards if position.last_play else NO_CARDS
    offered = {NO_CARDS, *referee.offered(position.hand or NO_CARDS, rival)}
    best = [one for one in found.suggestions if one.play.cards in offered][:_PLAYS_RETURNED]
    result, ceiling = {}, float("inf")
    for one in best:
        # Clients play the highest number, so the numbers must fall as the suggestions do.
        ceiling = min(one.expected_score, ceiling - 2 * _LEAST_GAP)
        result[_written(one.play.cards)] = f"{ceiling:.6f}"
    win_rates = {_written(one.play.cards): f"{one.win_probability:.4f}" for one in best}
    return {"result": result, "win_rates": win_rates}


def _written(cards: Cards) -> str:
    return str(cards).translate(_TO_DOUZERO)


@dataclass(frozen=True)
class Route:
    handler: Callable[[Json, Admission], Json]
    form: Schema
    reply: type

    @property
    def name(self) -> str:
        return f"douzero_{self.handler.__name__}"

    @property
    def path(self) -> str:
        return f"/compat/douzero/{self.handler.__name__}"

    @property
    def example(self) -> Json:
        return {name: field.metadata["examples"][0] for name, field in self.form.fields.items()}

    def run(self, admission: Admission) -> Json:
        try:
            reply = self.handler(self._load(), admission)
        except StatusError as error:
            return {"status": error.status, "message": error.text.render(language())}
        except DoudizhuError as error:
            return {"status": Status.OTHER, "message": error.text.render(language())}
        except ProblemError as error:
            return {"status": Status.OTHER, "message": error.detail(language())}
        return {"status": Status.SUCCESS, "message": "success", **reply}

    def _load(self) -> Json:
        read_body()  # for its errors, which `request.form` would hide
        try:
            loaded: Json = self.form.load(request.form.to_dict())
        except ValidationError as error:
            if "player_position" in error.messages_dict:
                raise positions.bad_position() from None
            names = ", ".join(error.messages_dict)
            en = f"these form fields are missing or too long: {names}"
            raise StatusError(Status.OTHER, en, f"这些表单字段缺失或过长：{names}") from None
        return loaded


ROUTES = (
    Route(legal, forms.LegalForm(), forms.LegalReply),
    Route(predict, forms.PredictForm(), forms.PredictReply),
)
