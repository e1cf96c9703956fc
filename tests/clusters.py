"""Real `dask scheduler` and `dask worker` processes, on loopback."""

import json
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

from tests.runs import wait_for

DASK = [sys.executable, "-P", "-m", "dask"]  # -P: a worker must not import from its folder
LOCAL = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class Cluster:
    def __init__(self, folder):
        self.folder, self.processes = folder, []
        file = folder / "scheduler.json"
        self.scheduler = self._start("scheduler", "--port", "0", "--scheduler-file", file)
        wait_for(lambda: file.exists() and file.read_text().endswith("}"))
        self.address = json.loads(file.read_text())["address"]

    def _start(self, *arguments, env=None):
        with (self.folder / f"{len(self.processes)}.log").open("w") as log:
            command = [*DASK, *arguments, *LOCAL]
            self.processes.append(subprocess.Popen(command, cwd=self.folder, stderr=log, env=env))
        return self.processes[-1]

    def add_worker(self, env=None):
        log = self.folder / f"{len(self.processes)}.log"
        worker = self._start("worker", self.address, "--nthreads", "1", "--no-nanny", env=env)
        wait_for(lambda: "Registered to" in log.read_text())
        return worker

    def close(self):
        for process in self.processes:
            process.kill()
            process.wait()


@contextmanager
def two_workers():
    with tempfile.TemporaryDirectory() as folder, closing(Cluster(Path(folder))) as cluster:
        cluster.add_worker()
        cluster.add_worker()
        yield cluster
