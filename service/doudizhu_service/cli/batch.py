"""Answering many requests on every core, with one line of JSON for each, in order."""

import os
import signal
import sys
from argparse import Namespace
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import (
    BrokenExecutor,
    Executor,
    Future,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
)
from contextlib import contextmanager
from functools import cache, partial
from multiprocessing import get_context, parent_process
from threading import Thread
from typing import NamedTuple

from doudizhu_engine import advice
from doudizhu_engine.text import Language, Text
from doudizhu_service.cli.asking import answer, load_engine
from doudizhu_service.cli.failure import BAD_INPUT, UNAVAILABLE, CommandError
from doudizhu_service.cli.files import Record
from doudizhu_service.cli.progress import Progress
from doudizhu_service.cli.request import overlay, overrides
from doudizhu_service.cli.terminal import as_json, complaint, escaped
from doudizhu_service.problems import Json
from doudizhu_service.serving.cpus import usable_cpus

_AHEAD = 8  # requests under way for each job, so that a slow one leaves no core idle


class _Outcome(NamedTuple):
    output: Json
    fault: str = ""
    status: int = 0


def answer_all(records: Iterable[Record], options: Namespace, language: Language) -> int:
    """Returns the exit status. A bad request stops nothing, but a server that fails does."""
    fields, jobs = overrides(options, language), options.jobs or usable_cpus()
    work = partial(_work, options.command, fields, options.url, language)
    answered = refused = 0
    if options.url is None and options.searches:
        with Progress(language) as progress:
            load_engine(progress)  # once, for the workers to inherit or to find in the cache
    with _workers(jobs, options.url is None) as pool, Progress(language) as progress:
        progress.show(_tally(0, 0))
        for output, fault, status in _in_order(pool, work, records, _AHEAD * jobs):
            if status == UNAVAILABLE:
                raise CommandError(fault, status)
            progress.write(escaped(as_json(output)), sys.stdout)
            if fault:
                progress.write(complaint(fault), sys.stderr)
            answered, refused = answered + (not status), refused + bool(status)
            progress.show(_tally(answered, refused))
    print(f"doudizhu: {_tally(answered, refused).render(language)}", file=sys.stderr)
    return BAD_INPUT if refused else 0


def _tally(answered: int, refused: int) -> Text:
    return Text(f"{answered} answered, {refused} refused", f"完成 {answered} 条，{refused} 条有误")


@contextmanager
def _workers(jobs: int, computes: bool) -> Iterator[Executor]:
    context = get_context("fork" if sys.platform == "linux" else "spawn")
    apart = computes and jobs > 1
    pool = ProcessPoolExecutor(jobs, context, _start_worker) if apart else ThreadPoolExecutor(jobs)
    try:
        pool.submit(int).result()  # fork now, before any thread has been started
        yield pool
    except BrokenExecutor:
        raise CommandError("a worker was killed; try fewer --jobs", UNAVAILABLE) from None
    finally:
        pool.shutdown(cancel_futures=True)


def _in_order(
    pool: Executor, work: Callable[[Record], _Outcome], records: Iterable[Record], ahead: int
) -> Iterator[_Outcome]:
    """Unlike `Executor.map`, it reads only so far `ahead`."""
    waiting = deque[Future[_Outcome]]()
    for record in records:
        waiting.append(pool.submit(work, record))
        while waiting and (len(waiting) >= ahead or waiting[0].done()):
            yield waiting.popleft().result()
    while waiting:
        yield waiting.popleft().result()


def _start_worker() -> None:
    """A worker ends quietly at Ctrl-C, and never outlives the command."""

    def follow_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(UNAVAILABLE)

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    Thread(target=follow_parent, daemon=True).start()


@cache
def _prepare() -> None:
    advice.warm_up()


def _work(
    route: str,
    fields: list[tuple[str, object]],
    url: str | None,
    language: Language,
    record: Record,
) -> _Outcome:
    source = {"file": record.path, "line": record.line}
    try:
        body = overlay(route, record.parse(language), fields)
        return _Outcome(source | answer(route, body, url, language, _prepare))
    except CommandError as error:
        fault = f"{record.place(language)}: {error}"
        return _Outcome(source | {"error": str(error)}, fault, error.status)
