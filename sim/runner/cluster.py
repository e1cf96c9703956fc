"""Playing on a Dask cluster."""

import asyncio
import logging
import re
import uuid
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

import distributed

from sim.errors import InputError, RunError
from sim.interrupts import on_threads
from sim.runner.chunk import Chunk, Done, play_chunk, refuse_other_code
from sim.runner.machines import WorkerLostError
from sim.runner.progress import tell
from sim.study.cell import Cell
from sim.user_code import UserCode

ANSWER_SECONDS = 10
SECONDS_TO_WAIT_FOR_WORKERS = 30
_ADDRESS = re.compile(r"((tcp|tls)://)?(\[[0-9a-fA-F:]+\]|[\w.-]+):\d{1,5}")


def _play_there(chunk: Chunk, topic: str) -> Done:
    worker = distributed.get_worker()
    return play_chunk(chunk, lambda text: worker.log_event(topic, text))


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


async def _versions_at(address: str) -> dict[str, Any]:
    """Asked without a client, which may not even connect to a scheduler of another version."""
    security = distributed.Security().get_connection_args("client")
    async with distributed.rpc(address, connection_args=security, timeout=ANSWER_SECONDS) as ask:
        found = {"the scheduler": await ask.versions()}
        workers = await ask.broadcast(msg={"op": "versions"}, on_error="ignore")
    return found | {f"the worker at {worker}": told for worker, told in workers.items()}


def _mismatch_at(address: str) -> str:
    """A sentence, if any of the cluster has another version of Dask than this process."""
    asking = asyncio.wait_for(_versions_at(address), 2 * ANSWER_SECONDS)
    try:
        (found,) = on_threads([lambda: asyncio.run(asking)])  # a notebook's thread has its own loop
    except (OSError, ValueError):
        raise RunError(
            f"no Dask scheduler answers at {address}. Start one with `dask scheduler`."
        ) from None
    for who, told in found.items():
        if (theirs := told["packages"]["distributed"]) != distributed.__version__:
            return (
                f"Dask is {distributed.__version__} here, and {theirs} on {who}. It needs one "
                f'version everywhere. To match that one: pip install "dask[distributed]=={theirs}"'
            )
    return ""


class Cluster:
    chunk_scale = 4  # for a task costs Dask about so many times what it costs our own workers

    def __init__(self, address: str, cells: list[Cell], code: UserCode) -> None:
        if not _ADDRESS.fullmatch(address):
            raise InputError(f'--scheduler "{address}" is not an address such as tcp://HOST:8786.')
        self.address, self._topic = address, f"evenhand-{uuid.uuid4().hex}"
        with ExitStack() as stack:
            stack.enter_context(_quietly())
            self._mismatch = _mismatch_at(address)
            try:
                self._connect(stack)
            except Exception as error:
                if self._mismatch:
                    raise RunError(f"the cluster cannot be used. {self._mismatch}") from error
                raise
            self._check_code(cells, code)
            self._client.subscribe_topic(self._topic, lambda event: tell(event[1]))
            self.close = stack.pop_all().close

    def _connect(self, stack: ExitStack) -> None:
        try:
            self._client = distributed.Client(
                self.address, timeout=ANSWER_SECONDS, set_as_default=False
            )
        except OSError:
            raise self._gone() from None
        stack.callback(self._disconnect)
        self.check()
        if self._mismatch:  # near versions often work together, so try a task
            self._client.submit(abs, 1, pure=False).result(timeout=ANSWER_SECONDS)
            tell(self._mismatch)

    def _gone(self) -> RunError:
        gone = f"the Dask scheduler at {self.address} has gone away. {self._mismatch}"
        return RunError(gone.strip())

    def _threads(self) -> int:
        asked = self._client.sync(self._client.scheduler.ncores, callback_timeout=ANSWER_SECONDS)
        return sum(asked.values())

    def check(self) -> None:
        """Raises if the scheduler has gone, or if it has no workers and none comes."""
        try:
            if self._client.status != "running":
                raise OSError
            if not (threads := self._threads()):
                tell(f"Waiting for a worker to join {self.address}.")
                with suppress(TimeoutError):
                    self._client.wait_for_workers(1, timeout=SECONDS_TO_WAIT_FOR_WORKERS)
                threads = self._threads()
        except (OSError, AttributeError):
            raise self._gone() from None
        if not threads:
            raise RunError(f"the cluster has no workers. Start one: dask worker {self.address}")
        self.count = threads

    def _check_code(self, cells: list[Cell], code: UserCode) -> None:
        """Up front, for a clear refusal. One that joins later is checked with its first chunk."""
        for cell in {cell.code: cell for cell in cells}.values():
            answers = self._client.run(refuse_other_code, cell, code, on_error="return")
            for worker, error in answers.items():
                if isinstance(error, RunError):
                    raise RunError(f"at {worker}, {error}")
                if isinstance(error, Exception) and not isinstance(error, OSError):
                    raise RunError(
                        f"the worker at {worker} lacks this version of evenhand, and was refused "
                        f"({error}). Install the same one on every machine."
                    )

    def submit(self, chunk: Chunk) -> Any:
        try:
            return self._client.submit(_play_there, _Opaque(chunk), self._topic, pure=False)
        except Exception:
            self.check()
            raise

    def result(self, future: Any) -> Done:
        try:
            return future.result(timeout=SECONDS_TO_WAIT_FOR_WORKERS)
        except (RunError, InputError):
            raise
        except Exception as error:
            self.check()
            raise WorkerLostError from error
        finally:
            future.release()

    def abandon(self, futures: list[Any]) -> None:
        for future in futures:
            future.release()

    def _disconnect(self) -> None:
        with suppress(OSError):
            self._client.close(timeout=2)
