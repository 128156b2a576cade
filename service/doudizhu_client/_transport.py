"""One JSON exchange over a kept connection, with retries and errors."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any, Self

import requests
from requests.adapters import HTTPAdapter
from urllib3.exceptions import InvalidHeader, MaxRetryError, ReadTimeoutError
from urllib3.util import Retry

from doudizhu_client.errors import ApiError, TransportError
from doudizhu_client.results import Cause, Play

_RETRIED_STATUSES = (429, 502, 503, 504)
_BACKOFF_SECONDS = 0.2
_LONGEST_WAIT_SECONDS = 30
_KEPT_CONNECTIONS = 32


class _Retry(Retry):
    """Gives up at once where trying again would only hold the caller for long."""

    def increment(self, *args: Any, **attempt: Any) -> Self:
        error, response = attempt.get("error"), attempt.get("response")
        if isinstance(error, ReadTimeoutError):
            raise error
        if response is not None and (_retry_after(response.headers) or 0) > _LONGEST_WAIT_SECONDS:
            raise MaxRetryError(attempt["_pool"], "")
        return super().increment(*args, **attempt)

    def get_retry_after(self, response: Any) -> float | None:
        return _retry_after(response.headers)


def _retry_after(headers: Mapping[str, str]) -> float | None:
    try:
        return Retry().parse_retry_after(headers["Retry-After"])
    except (KeyError, InvalidHeader):
        return None


def open_session(retries: int) -> requests.Session:
    """The service keeps no state, so even a POST is safe to repeat."""
    retry = _Retry(
        total=retries,
        allowed_methods=None,
        status_forcelist=_RETRIED_STATUSES,
        backoff_factor=_BACKOFF_SECONDS,
        raise_on_status=False,
    )
    session = requests.Session()
    adapter = HTTPAdapter(pool_maxsize=_KEPT_CONNECTIONS, max_retries=retry)
    for scheme in ("http://", "https://"):
        session.mount(scheme, adapter)
    return session


def exchange(
    session: requests.Session, url: str, body: object, timeout: tuple[float, float]
) -> dict[str, Any]:
    """POST `body`, or GET if it is None. A redirect would drop the body, so it is an error."""
    method = "GET" if body is None else "POST"
    try:
        response = session.request(
            method, url, json=_plain(body), timeout=timeout, allow_redirects=False
        )
    except requests.ReadTimeout as error:
        raise TransportError(f"{url} did not answer within {timeout[1]:g} s") from error
    except requests.RequestException as error:
        raise TransportError(f"cannot reach {url}: {_root_cause(error)}") from error
    try:
        reply = response.json()
    except ValueError:
        reply = None
    if response.status_code != requests.codes.ok:
        raise _refusal(response, reply)
    if not isinstance(reply, dict):
        raise TransportError(f"{url} did not answer with a JSON object; is it the advisor?")
    return reply


def _plain(value: object) -> object:
    """`value`, with each play from a reply as the object that it came from."""
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return asdict(value) if isinstance(value, Play) else value


def _root_cause(error: BaseException) -> object:
    while (cause := error.__cause__ or error.__context__) is not None:
        error = cause
    return getattr(error, "strerror", None) or error


def _refusal(response: requests.Response, problem: Any) -> ApiError:
    try:
        code, detail = problem["code"], problem["detail"]
        causes = [Cause.from_json(cause) for cause in problem["errors"]]
    except (KeyError, TypeError):
        moved = f", to {response.headers['Location']}" if response.is_redirect else ""
        code, causes = "http_error", []
        detail = f"{response.url} answered {response.status_code} {response.reason}{moved}"
    wait, request_id = _retry_after(response.headers), response.headers.get("X-Request-ID")
    return ApiError(response.status_code, code, detail, causes, wait, request_id)
