"""Runs tasks on a Dask cluster whose workers share the work folder."""

import shutil
import uuid
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from voxparity.orchestration.plan import versions

from voxparity.errors import InputError
from voxparity.tasks import Item, Result, results_in_order

CONNECT_SECONDS = 15
WORKER_WAIT_SECONDS = 120
TASKS_PER_THREAD = 3


class Cluster:
    def __init__(self, address: str, exchange: Path) -> None:
        try:
            from distributed import Client
        except ImportError as error:
            raise InputError(
                "`scheduler` needs Dask", "Install voxparity with its `cluster` extra"
            ) from error
        shutil.rmtree(exchange, ignore_errors=True)
        exchange.mkdir()
        self._exchange = exchange
        try:
            self._client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(
                f"no Dask scheduler answers at {address}", "Start it, or correct the address"
            ) from error
        try:
            self._require_a_worker()
        except InputError:
            self.close()
            raise

    def _require_a_worker(self) -> None:
        try:
            self._client.wait_for_workers(1, timeout=WORKER_WAIT_SECONDS)
        except TimeoutError as error:
            raise InputError("the Dask scheduler has no worker", "Start one with `dask worker`") from error

    def close(self) -> None:
        self._client.close()
        shutil.rmtree(self._exchange, ignore_errors=True)

    def map(self, function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        """Results in order. Dask runs a lost worker's tasks again, so each must be safe to repeat."""
        ahead = TASKS_PER_THREAD * max(1, sum(self._client.nthreads().values()))
        task = partial(_run_if_fit, versions()["code"], self._exchange, function)
        futures = (self._client.submit(task, item, key=f"voxparity-{uuid.uuid4().hex}") for item in items)
        return results_in_order(futures, ahead)

    def map_batches(
        self, function: Callable[[pa.Table], pa.Table], batches: Iterable[pa.Table]
    ) -> Iterator[pa.Table]:
        """Batches go both ways as Parquet files, so only paths pass through the scheduler."""
        for given, result in self.map(partial(_apply_to_file, function), map(self._hand_over, batches)):
            yield pq.read_table(result)
            given.unlink()
            result.unlink()

    def _hand_over(self, batch: pa.Table) -> Path:
        return _write(batch, self._exchange)


def _write(batch: pa.Table, folder: Path) -> Path:
    path = folder / f"{uuid.uuid4().hex}.parquet"
    pq.write_table(batch, path, compression="lz4")
    return path


def _apply_to_file(function: Callable[[pa.Table], pa.Table], path: Path) -> tuple[Path, Path]:
    return path, _write(function(pq.read_table(path)), path.parent)


def _run_if_fit(code: str, exchange: Path, function: Callable[[Item], Result], item: Item) -> Result:
    if not exchange.is_dir():
        remedy = "Set `work` to storage that every worker mounts under the same path"
        raise InputError("a Dask worker cannot see the work folder", remedy, exchange.parent)
    if versions()["code"] != code:
        raise InputError(
            "a Dask worker runs another version of voxparity", "Install the same one, and restart it"
        )
    return function(item)
