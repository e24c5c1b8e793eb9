"""Real servers for tests and benchmarks: ours, and PostgreSQL."""

import os
import re
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path

import httpx
import psycopg

from tests.processes import launch


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


class Postgres:
    """A cluster in a temporary folder. It refuses to run as root, so then it runs as nobody."""

    @staticmethod
    def programs() -> Path | None:
        found = shutil.which("initdb") or max(
            Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None
        )
        return Path(found).resolve().parent if found else None

    def __init__(self) -> None:
        self.folder, self.port, self._made = Path(tempfile.mkdtemp()), free_port(), 0
        self._user = "nobody" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self.folder, self._user)
        self._run("initdb", "--auth=trust", "--username=tester", "--encoding=UTF8", "--no-sync")
        self.start()

    def start(self) -> None:
        options = f"-p {self.port} -h 127.0.0.1 -k {self.folder}"
        self._run("pg_ctl", "start", "--wait", "-o", options, "-l", str(self.folder / "log"))

    def stop(self) -> None:
        self._run("pg_ctl", "stop", "--mode=immediate")

    def close(self) -> None:
        self.stop()
        shutil.rmtree(self.folder)

    def new_database(self) -> str:
        self._made += 1
        address = f"postgresql://tester:hunter2@127.0.0.1:{self.port}"
        with psycopg.connect(f"{address}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE games{self._made}")
        return f"{address}/games{self._made}"

    def _run(self, program: str, *arguments: str) -> None:
        command = [f"{self.programs()}/{program}", "-D", str(self.folder / "data"), *arguments]
        subprocess.run(command, user=self._user, cwd="/", check=True, stdout=subprocess.DEVNULL)


class Server:
    """`mastermind serve`, or another command that serves, in a process of its own."""

    def __init__(
        self, *flags: object, command: str = "serve", port: int = 0, fresh: bool = False
    ) -> None:
        self._folder = tempfile.TemporaryDirectory()
        self._log = Path(self._folder.name, "log")
        self._log.touch()
        streams = [Path(os.devnull), self._log, self._log]
        self.process = launch([command, "--port", port, *flags], streams, fresh=fresh)
        self.http = httpx.Client(trust_env=False, verify=False, timeout=120)
        self.url = ""

    def ready(self) -> "Server":
        while not (found := re.search(r"http://[\d.]+:\d+", self.log)):
            assert self.process.poll() is None, self.log
            time.sleep(0.01)
        self.url = found[0]
        self.http.base_url = httpx.URL(self.url)
        self.http.get("/healthz").raise_for_status()
        return self

    @property
    def port(self) -> int:
        return int(self.url.rpartition(":")[2])

    @property
    def log(self) -> str:
        return self._log.read_text()

    def stop(self) -> int:
        self.process.terminate()
        return self.process.wait(30)

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def close(self) -> None:
        self.stop()
        log = self.log
        self.http.close()
        self._folder.cleanup()
        assert "Traceback" not in log, log


def close_all(servers: Iterable[Server]) -> None:
    for server in servers:
        server.process.terminate()
    for server in servers:
        server.close()
