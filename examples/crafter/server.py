"""Serves one episode to one hero over Errant's line protocol, in lockstep or in real time."""

import contextlib
import json
import queue
import secrets
import socket
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from episode import Episode
from rulebook import Json, plain_rulebook, rulebook

POLL_SECONDS = 0.2


class Connection:
    """A hero's connection. Its messages wait in a queue, which ends with None."""

    def __init__(self, sock: socket.socket) -> None:
        sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.sock = sock
        self.inbox: queue.SimpleQueue[Json | None] = queue.SimpleQueue()
        threading.Thread(target=self.read, daemon=True).start()

    def read(self) -> None:
        with contextlib.suppress(OSError, ValueError), self.sock.makefile("rb") as lines:
            for line in lines:
                if line.strip() and isinstance(message := json.loads(line), dict):
                    self.inbox.put(message)
        self.inbox.put(None)

    def send(self, kind: str, **fields: Any) -> None:
        self.sock.sendall(json.dumps({"type": kind, **fields}).encode() + b"\n")

    def receive(self, kind: str, timeout: float | None = None) -> Json:
        while message := self.inbox.get(timeout=timeout):
            if message.get("type") == kind:
                return message
        raise ConnectionError("the hero has left")

    def newest_act(self, deadline: float) -> Json | None:
        act = None
        with contextlib.suppress(queue.Empty):
            while True:
                act = self.receive("act", max(deadline - time.monotonic(), 0))
        return act


def serve(hero: Connection, episode: Episode, world: str, tick_ms: int) -> None:
    """Plays until the episode is over. With a tick_ms above 0, it never waits for the hero."""
    hello = hero.receive("hello")
    rules = plain_rulebook() if episode.plain else rulebook()
    hero.send("welcome", protocol=1, world=world, token=hello.get("token", ""), tick_ms=tick_ms, rules=rules)
    hero.send("tick", **episode.tick())
    deadline = time.monotonic()
    while not episode.over:
        deadline = max(deadline + tick_ms / 1000, time.monotonic())
        episode.step(hero.newest_act(deadline) if tick_ms else hero.receive("act"))
        hero.send("tick", **episode.tick())


def play(episode: Episode, tick_ms: int, errant: list[str], output: Any = None) -> int:
    """Runs a command of "errant play" against an episode on loopback, and returns its exit status."""
    world = f"crafter-{secrets.token_hex(4)}"
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(POLL_SECONDS)
        address = f"tcp://127.0.0.1:{listener.getsockname()[1]}"
        with subprocess.Popen([*errant, "--server", address], stdin=subprocess.DEVNULL, stdout=output, stderr=output) as process:
            while process.poll() is None:
                with contextlib.suppress(TimeoutError, ConnectionError):
                    sock, _ = listener.accept()
                    with sock:
                        serve(Connection(sock), episode, world, tick_ms)
                        process.wait()
            return process.returncode


@contextlib.contextmanager
def errant_program(given: str | None) -> Iterator[str]:
    """Yields the program that was given, or else builds the one in this repository."""
    if given:
        yield given
        return
    with tempfile.TemporaryDirectory() as folder:
        program = str(Path(folder) / "errant")
        subprocess.run(["go", "build", "-o", program, "./cmd/errant"], cwd=Path(__file__).parents[2], check=True)
        yield program
