"""Running blocks of work on all cores, or wherever joblib is configured to send them."""

import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from typing import Any, TypeVar

from explorer.metrics.lazy import lazy
from explorer.metrics.progress import Progress

Result = TypeVar("Result")
Tasks = Iterable[tuple[Any, ...]]


def run_all(
    function: Callable[..., Result], tasks: Tasks, count: int, progress: Progress | None
) -> Iterator[Result]:
    """`function(*task)` for each of `count` tasks, in order, with only a few under way at once."""
    with closing(_started(function, tasks, count)) as results:
        for done, result in enumerate(results, 1):
            if progress:
                progress(done, count)
            yield result


def _started(function: Callable[..., Result], tasks: Tasks, count: int) -> Generator[Result]:
    if count == 1:
        return (function(*task) for task in tasks)
    import joblib

    backend, _ = joblib.parallel.get_active_backend(prefer="threads")
    jobs = joblib.parallel.get_active_backend()[1] or -1
    if isinstance(backend, joblib.parallel.ThreadingBackend):
        return _in_threads(function, tasks, backend.effective_n_jobs(jobs))
    calls = (joblib.delayed(function)(*task) for task in tasks)
    results: Generator[Result] = joblib.Parallel(jobs, return_as="generator")(calls)
    return results


def _in_threads(function: Callable[..., Result], tasks: Tasks, threads: int) -> Generator[Result]:
    """joblib's own threads are polled every 10 ms, which is as long as many whole jobs take."""
    pool, waiting = ThreadPoolExecutor(threads), deque[Future[Result]]()
    _BLAS.hold()
    try:
        for task in tasks:
            waiting.append(pool.submit(function, *task))
            if len(waiting) > 3 * threads:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
        _BLAS.release()


class _SerialBlas:
    """Keeps BLAS to one thread while any run has all cores, or the two would fight for them.

    The limit is the whole process's, so overlapping runs share it and the last one lifts it.
    """

    def __init__(self) -> None:
        self._lock, self._runs = threading.Lock(), 0

    @lazy
    def _libraries(self) -> Any:
        from threadpoolctl import ThreadpoolController

        return ThreadpoolController()

    def hold(self) -> None:
        with self._lock:
            if self._runs == 0:
                self._limit = self._libraries.limit(limits=1, user_api="blas")
            self._runs += 1

    def release(self) -> None:
        with self._lock:
            self._runs -= 1
            if self._runs == 0:
                self._limit.restore_original_limits()


_BLAS = _SerialBlas()
