import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from heapq import heappop, heappush
from time import monotonic

import pytest

from benchmarks.http_load.servers import wait_until
from doudizhu_service.problems import ProblemError
from doudizhu_service.routes.operations import OPERATIONS
from doudizhu_service.serving.admission import RETRY_SECONDS, Admission
from doudizhu_service.serving.caller import CALLER, Caller
from doudizhu_service.serving.pacing import Pacer


def soon():
    return monotonic() + 30


def test_waiters_are_served_in_order_and_the_rest_refused():
    admission, served = Admission(slots=1, queue=3, per_worker=1), []

    def search(number):
        with admission.slot(soon()):
            served.append((number, admission.load()[0]))

    threads = [threading.Thread(target=search, args=(number,)) for number in range(3)]
    with admission.slot(soon()):
        for waiting, thread in enumerate(threads, 1):
            thread.start()
            wait_until(lambda waiting=waiting: admission.load() == (1, waiting))
        with pytest.raises(ProblemError, match="taken"), admission.slot(soon()):
            pass
    for thread in threads:
        thread.join()
    assert served == [(0, 1), (1, 1), (2, 1)]
    assert admission.load() == (0, 0)


def test_a_waiter_who_hangs_up_leaves_the_queue():
    admission, caller = Admission(slots=1, queue=1, per_worker=1), Caller()

    def search():
        CALLER.set(caller)
        with admission.slot(soon()):
            pass

    with ThreadPoolExecutor(1) as pool, admission.slot(soon()):
        waiter = pool.submit(search)
        wait_until(lambda: admission.load() == (1, 1))
        caller.gone.set_result(None)
        assert "taken" in str(waiter.exception())
        assert admission.load() == (1, 0)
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
    admission = Admission(slots=3, queue=0, per_worker=2)
    with ExitStack() as held:
        held.enter_context(admission.slot(soon()))
        held.enter_context(admission.slot(soon()))
        with pytest.raises(ProblemError, match="time_ms"):
            held.enter_context(admission.slot(monotonic() + 0.02))


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_killed_workers_slot_comes_back():
    admission = Admission(slots=1, queue=1, per_worker=1)
    worker = os.fork()
    if not worker:
        with admission.slot(soon()):
            os.kill(os.getpid(), signal.SIGKILL)
    os.waitpid(worker, 0)
    with admission.slot(soon()):
        assert admission.load() == (1, 0)


@pytest.mark.usefixtures("compiled")
def test_waiting_counts_against_time_ms_and_quick_levels_do_not_wait():
    admission, suggest = Admission(slots=1, queue=1, per_worker=1), OPERATIONS["suggest"]
    with admission.slot(soon()):
        with pytest.raises(ProblemError, match="time_ms") as refusal:
            suggest.run({"hand": "345", "search": {"time_ms": 20}}, "en", admission)
        quick = suggest.run({"hand": "345", "search": {"level": "instant"}}, "en", admission)
        easy = suggest.run({"hand": "345", "search": {"skill": 9}}, "en", admission)
    assert refusal.value.status == 503
    assert quick["suggestions"]
    assert not any(one["searched"] for one in easy["suggestions"] if not one["proof"])
