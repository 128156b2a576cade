import os
import signal
import socket
import sys
import threading
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from heapq import heappop, heappush
from time import monotonic

import anyio
import pytest
from mcp import Client, StdioServerParameters

from benchmarks.http_load.loads import DEAR, SLOTLESS
from benchmarks.http_load.servers import wait_until
from doudizhu_engine import advice
from doudizhu_service.problems import ProblemError
from doudizhu_service.routes import costs
from doudizhu_service.routes.operations import OPERATIONS
from doudizhu_service.routes.searching import Search
from doudizhu_service.serving.admission import Admission
from doudizhu_service.serving.caller import CALLER, Caller
from doudizhu_service.serving.pacing import Pacer
from doudizhu_service.serving.slots import RETRY_SECONDS, Slots
from tests.cli.test_assistant import in_process
from tests.service.endless import solve_until_stopped


def soon(seconds=30):
    return monotonic() + seconds, Future()


def test_waiters_are_served_in_order_and_the_rest_refused():
    slots, served = Slots(slots=1, queue=3, per_worker=1), []

    def search(number):
        with slots.slot(*soon()):
            served.append((number, slots.load()[0]))

    threads = [threading.Thread(target=search, args=(number,)) for number in range(3)]
    with slots.slot(*soon()):
        for waiting, thread in enumerate(threads, 1):
            thread.start()
            wait_until(lambda waiting=waiting: slots.load() == (1, waiting))
        with pytest.raises(ProblemError, match="taken"), slots.slot(*soon()):
            pass
    for thread in threads:
        thread.join()
    assert served == [(0, 1), (1, 1), (2, 1)]
    assert slots.load() == (0, 0)


def test_a_waiter_who_hangs_up_leaves_the_queue():
    slots, caller = Slots(slots=1, queue=1, per_worker=1), Caller()

    def search():
        CALLER.set(caller)
        with slots.slot(monotonic() + 30, caller.gone):
            pass

    with ThreadPoolExecutor(1) as pool, slots.slot(*soon()):
        waiter = pool.submit(search)
        wait_until(lambda: slots.load() == (1, 1))
        caller.gone.set_result(None)
        assert "taken" in str(waiter.exception())
        assert slots.load() == (1, 0)
    assert caller.refused


def test_a_lone_refusal_is_not_delayed_and_a_crowd_is_paced():
    pacer = Pacer()
    assert [pacer.delay(now) for now in (1, 1.1, 1.2)] == [0, 0, 0]
    retries, refusals = [2.0] * 100, 0  # when each client comes back, which is at once
    while (now := heappop(retries)) < 12:
        delay = pacer.delay(now)
        assert 0 <= delay <= RETRY_SECONDS
        heappush(retries, now + delay)
        refusals += 1
    assert refusals <= 100 * (10 / RETRY_SECONDS + 1) + 20
    assert pacer.delay(14) == 0


def test_one_worker_takes_only_its_share():
    slots = Slots(slots=3, queue=0, per_worker=2)
    with ExitStack() as held:
        held.enter_context(slots.slot(*soon()))
        held.enter_context(slots.slot(*soon()))
        with pytest.raises(ProblemError, match="time_ms"):
            held.enter_context(slots.slot(*soon(0.02)))


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_killed_workers_slot_comes_back():
    slots = Slots(slots=1, queue=1, per_worker=1)
    worker = os.fork()
    if not worker:
        with slots.slot(*soon()):
            os.kill(os.getpid(), signal.SIGKILL)
    os.waitpid(worker, 0)
    with slots.slot(*soon()):
        assert slots.load() == (1, 0)


def ask(slots, path, body):
    with Admission(slots) as admission:
        return OPERATIONS[path.removeprefix("/v1/")].run(body, "en", admission)


@pytest.fixture
def full(compiled):
    slots = Slots(slots=1, queue=0, per_worker=1)
    with slots.slot(*soon()):
        yield slots


@pytest.mark.usefixtures("compiled")
def test_waiting_counts_against_time_ms():
    slots = Slots(slots=1, queue=1, per_worker=1)
    with slots.slot(*soon()), pytest.raises(ProblemError, match="time_ms") as refusal:
        ask(slots, "/v1/suggest", {"hand": "345", "search": {"time_ms": 20}})
    assert refusal.value.status == 503


def test_cheap_requests_need_no_slot(full):
    assert all(ask(full, *request) for request in SLOTLESS)
    assert ask(full, "/v1/suggest", {"hand": "345", "search": {"skill": 9}})["suggestions"]
    assert ask(full, "/v1/bid", {"rules": "happy"})["legal_calls"]


@pytest.mark.parametrize(
    ("path", "body"),
    [
        *DEAR,
        ("/v1/suggest", {"hand": "3456789TJQKA", "search": {"level": "random", "top": 100}}),
        ("/v1/suggest", DEAR[0][1] | {"search": {"level": "instant"}}),
        ("/v1/suggest", SLOTLESS[3][1] | {"search": {"level": "instant", "top": 4}}),
        (
            "/v1/suggest",
            {"hand": "345", "table": {"shown": [None, "66", "7"]}, "search": {"level": "instant"}},
        ),
    ],
)
def test_dear_requests_need_a_slot_at_any_level(full, path, body):
    with pytest.raises(ProblemError, match="taken"):
        ask(full, path, body)
    assert ask(Slots(slots=1, queue=0, per_worker=1), path, body)


def test_the_leads_of_a_very_large_hand_need_a_slot(full, monkeypatch):
    monkeypatch.setattr(costs, "_MOST_CARDS", 2)
    assert ask(full, "/v1/hints", {"hand": "345", "table": {"last_play": "3"}})["responses"]
    with pytest.raises(ProblemError, match="taken"):
        ask(full, "/v1/hints", {"hand": "345"})


@pytest.mark.parametrize("level", ["random", "instant", "normal"])
def test_time_ms_runs_from_the_arrival(level):
    caller = Caller(arrived=monotonic() - 4)
    with Admission(Slots(slots=1, queue=0, per_worker=1)) as admission:
        search = Search({"level": level, "time_ms": 5000}, admission, caller=caller)
        with search.run() as options:
            assert options.time_ms <= 1000


def test_a_search_keeps_its_slot_until_the_reply():
    slots = Slots(slots=1, queue=0, per_worker=1)
    with Admission(slots) as admission:
        with Search({}, admission).run():
            pass
        assert slots.load() == (1, 0)
    assert slots.load() == (0, 0)


@pytest.mark.usefixtures("compiled")
def test_a_cancelled_mcp_call_stops_its_search(monkeypatch):
    began, ended = threading.Event(), threading.Event()

    def solve(hands, position, options, *more):
        began.set()
        found = solve_until_stopped(hands, position, replace(options, time_ms=60_000), *more)
        ended.set()
        return found

    async def cancel():
        async with Client(in_process()) as client:
            async with anyio.create_task_group() as calls:
                calls.start_soon(client.call_tool, "solve", {"hands": ["3355K", "44A"]})
                assert await anyio.to_thread.run_sync(began.wait, 30)
                calls.cancel_scope.cancel()
            return await anyio.to_thread.run_sync(ended.wait, 30)

    monkeypatch.setattr(advice, "solve", solve)
    with ThreadPoolExecutor(1) as pool:  # the browser's driver keeps a loop on the main thread
        assert pool.submit(anyio.run, cancel).result()


def test_a_cancelled_mcp_call_hangs_up_on_a_remote_server():
    async def cancel(listener):
        url = f"--url=http://127.0.0.1:{listener.getsockname()[1]}"
        program = "import sys; from doudizhu_service.cli import main; sys.exit(main())"
        arguments = ["-c", program, "mcp", url]
        command = StdioServerParameters(command=sys.executable, args=arguments, env={**os.environ})
        async with Client(command) as client:
            async with anyio.create_task_group() as calls:
                asked = {"hands": ["3355K", "44A"]}
                calls.start_soon(client.call_tool, "solve", asked)
                connection, _ = await anyio.to_thread.run_sync(listener.accept)
                calls.cancel_scope.cancel()
            with connection, connection.makefile("rb") as stream:
                connection.settimeout(6)  # under the client's own timeout
                await anyio.to_thread.run_sync(stream.read)
            return (await client.list_tools()).tools

    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor(1) as pool:
        listener.settimeout(60)
        assert pool.submit(anyio.run, cancel, listener).result()
