"""Playing on a Dask cluster, through joblib."""

import logging
import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import distributed
from joblib import ParallelBackendBase

from sim.errors import InputError, RunError
from sim.runner.chunk import Chunk, Done, refuse_other_code
from sim.runner.progress import tell
from sim.runner.workers import WorkerLostError, in_parallel
from sim.study.plan import Plan

ANSWER_SECONDS = 10
SECONDS_TO_WAIT_FOR_WORKERS = 30
FIRST_PATIENCE_SECONDS = 30
_ADDRESS = re.compile(r"((tcp|tls)://)?(\[[0-9a-fA-F:]+\]|[\w.-]+):\d{1,5}")


class _DaskBackend(ParallelBackendBase):
    """joblib's own Dask back end never hears of a task that was lost or cancelled, and runs a
    cluster of one thread in the client. This one reports every ending, and always sends."""

    supports_retrieve_callback = True

    def __init__(self, client: Any) -> None:
        super().__init__(nesting_level=0)
        self._client = client
        self._in_hand: set[Any] = set()

    def effective_n_jobs(self, n_jobs: int) -> int:
        return max(n_jobs, 2)

    def get_nested_backend(self) -> tuple[None, None]:
        return None, None

    def submit(self, func: Any, callback: Callable[[Any], None]) -> Any:
        ((function, arguments, _),) = func.items
        future = self._client.submit(function, *map(_Opaque, arguments), pure=False)
        self._in_hand.add(future)
        future.add_done_callback(callback)
        return future

    def retrieve_result_callback(self, future: Any) -> list[Done]:
        self._in_hand.discard(future)
        try:
            return [future.result(timeout=SECONDS_TO_WAIT_FOR_WORKERS)]
        finally:
            future.release()

    def abort_everything(self, ensure_ready: bool = True) -> None:
        for future in list(self._in_hand):
            future.release()


class _Opaque:
    """Arrives as the value itself. Dask would otherwise take a dataclass apart, field by field."""

    def __init__(self, value: Any) -> None:
        self.value = value

    def __reduce__(self) -> tuple[Any, ...]:
        return _itself, (self.value,)


def _itself(value: Any) -> Any:
    return value


@contextmanager
def _quietly() -> Iterator[None]:
    """Dask logs tracebacks for what we put in a sentence."""
    levels = {it: it.level for it in map(logging.getLogger, ("distributed", "distributed.client"))}
    for logger in levels:
        logger.setLevel(logging.CRITICAL + 1)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            yield
    finally:
        for logger, level in levels.items():
            logger.setLevel(level)


class Cluster:
    def __init__(self, address: str, plan: Plan) -> None:
        if not _ADDRESS.fullmatch(address):
            raise InputError(f'--scheduler "{address}" is not an address such as tcp://HOST:8786.')
        self.address, self._patience = address, FIRST_PATIENCE_SECONDS
        with _quietly():
            try:
                self._client = distributed.Client(
                    address, timeout=ANSWER_SECONDS, set_as_default=False
                )
            except (OSError, ValueError):
                raise RunError(
                    f"no Dask scheduler answers at {address}. Start one with `dask scheduler`."
                ) from None
            try:
                self.count = self._count_threads()
                self._check_workers(plan)
            except BaseException:
                self.close()
                raise

    def _ask(self, question: Callable[..., Any], seconds: float = ANSWER_SECONDS) -> Any:
        return self._client.sync(question, callback_timeout=seconds)

    def _count_threads(self) -> int:
        """Raises if the scheduler has gone, or if it has no workers and none comes."""
        try:
            if self._client.status != "running":
                raise OSError
            if not self._ask(self._client.scheduler.ncores):
                tell(f"Waiting for a worker to join {self.address}.")
                with suppress(TimeoutError):
                    self._client.wait_for_workers(1, timeout=SECONDS_TO_WAIT_FOR_WORKERS)
            threads = sum(self._ask(self._client.scheduler.ncores).values())
        except (OSError, AttributeError):
            raise RunError(f"the Dask scheduler at {self.address} has gone away.") from None
        if not threads:
            raise RunError(f"the cluster has no workers. Start one: dask worker {self.address}")
        return threads

    def _check_workers(self, plan: Plan) -> None:
        """Up front, for a clear refusal. One that joins later is checked with its first chunk."""
        cells = list({cell.code: cell for cell in plan.cells}.values())
        for cell in cells:
            answers = self._client.run(refuse_other_code, cell, plan.code, on_error="return")
            for worker, error in answers.items():
                if isinstance(error, RunError):
                    raise RunError(f"at {worker}, {error}")
                if isinstance(error, Exception) and not isinstance(error, OSError):
                    raise RunError(
                        f"the worker at {worker} lacks this version of evenhand, and was refused "
                        f"({error}). Install the same one on every machine."
                    )

    def play(self, chunks: Iterator[Chunk]) -> Iterator[Done]:
        backend = _DaskBackend(self._client)
        with _quietly():
            try:
                yield from in_parallel(
                    chunks, n_jobs=self.count, backend=backend, timeout=self._patience
                )
            except (RunError, InputError):
                raise
            except Exception as error:
                self.count = self._count_threads()
                self._patience *= 2  # if all is well, the games may simply be slow
                raise WorkerLostError from error

    def close(self) -> None:
        with _quietly(), suppress(OSError):
            self._client.close(timeout=2)
