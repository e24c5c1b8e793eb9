"""A light HTTP client for benchmarks: it shares the cores with the server that it loads."""

import asyncio
import json
import re
import time
from typing import Any


class Connection:
    """One keep-alive connection, which keeps the milliseconds of each timed request."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self.reader, self.writer = reader, writer
        self.token = ""
        self.times: list[float] = []

    @classmethod
    async def open(cls, port: int) -> "Connection":
        return cls(*await asyncio.open_connection("127.0.0.1", port))

    async def send(self, method: str, path: str, body: object = None) -> bytes:
        """Send a request, and return the head of its answer."""
        data = b"" if body is None else json.dumps(body).encode()
        head = (
            f"{method} {path} HTTP/1.1\r\nhost: localhost\r\nauthorization: Bearer {self.token}\r\n"
            f"content-type: application/json\r\ncontent-length: {len(data)}\r\n\r\n"
        )
        self.writer.write(head.encode() + data)
        answer = await self.reader.readuntil(b"\r\n\r\n")
        if not answer.startswith(b"HTTP/1.1 2"):
            raise RuntimeError(f"{path}: {answer.decode()}")
        return answer

    async def post(self, path: str, body: object, *, timed: bool = False) -> Any:
        started = time.perf_counter()
        head = await self.send("POST", path, body)
        data = await self.reader.readexactly(int(re.findall(rb"content-length: (\d+)", head)[0]))
        if timed:
            self.times.append((time.perf_counter() - started) * 1000)
        return json.loads(data)


def p99(connections: list[Connection]) -> float:
    times = sorted(taken for each in connections for taken in each.times)
    return times[len(times) * 99 // 100]
