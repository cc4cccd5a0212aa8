"""Serves one episode to one hero over Errant's line protocol, in lockstep or in real time."""

import contextlib
import json
import queue
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from episode import Episode
from rulebook import Json, plain_rulebook, rulebook

POLL_SECONDS, STOP_SECONDS = 0.2, 2


class Connection:
    """A hero's connection. Messages wait in a queue each way, which ends with None, so that a slow hero holds nothing up."""

    def __init__(self, sock: socket.socket) -> None:
        sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.sock = sock
        self.inbox: queue.SimpleQueue[Json | None] = queue.SimpleQueue()
        self.outbox: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        for pump in (self.read, self.write):
            threading.Thread(target=pump, daemon=True).start()

    def read(self) -> None:
        with contextlib.suppress(OSError, ValueError), self.sock.makefile("rb") as lines:
            for line in lines:
                if line.strip() and isinstance(message := json.loads(line), dict):
                    self.inbox.put(message)
        self.inbox.put(None)
        self.outbox.put(None)

    def write(self) -> None:
        with contextlib.suppress(OSError):
            while line := self.outbox.get():
                self.sock.sendall(line)

    def send(self, kind: str, **fields: Any) -> None:
        self.outbox.put(json.dumps({"type": kind, **fields}).encode() + b"\n")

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


class Game:
    """An episode and its clock. With a tick_ms above 0, that runs from the first welcome on, whether the hero is there or not."""

    def __init__(self, episode: Episode, tick_ms: int) -> None:
        self.episode, self.tick_ms, self.world = episode, tick_ms, f"crafter-{secrets.token_hex(4)}"
        self.stepped: float | None = None

    def serve(self, hero: Connection) -> None:
        episode, period, hello = self.episode, self.tick_ms / 1000, hero.receive("hello")
        self.stepped = self.stepped or time.monotonic()
        while period and not episode.over and self.stepped + period < time.monotonic():
            episode.step(None)
            self.stepped += period
        rules = plain_rulebook() if episode.plain else rulebook()
        hero.send("welcome", protocol=1, world=self.world, token=hello.get("token", ""), tick_ms=self.tick_ms, rules=rules)
        hero.send("tick", **episode.tick())
        while not episode.over:
            self.stepped = max(self.stepped + period, time.monotonic())
            episode.step(hero.newest_act(self.stepped) if period else hero.receive("act"))
            hero.send("tick", **episode.tick())


def play(episode: Episode, tick_ms: int, errant: list[str], output: Any = None) -> int:
    """Runs a command of errant against an episode on loopback, and returns its exit status."""
    game = Game(episode, tick_ms)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(POLL_SECONDS)
        address = f"tcp://127.0.0.1:{listener.getsockname()[1]}"
        process = subprocess.Popen([*errant, "--server", address], stdin=subprocess.DEVNULL, stdout=output, stderr=output)
        try:
            while process.poll() is None:
                with contextlib.suppress(TimeoutError, ConnectionError), listener.accept()[0] as sock:
                    game.serve(Connection(sock))
                    process.wait()
        except KeyboardInterrupt:
            # Ctrl-C reaches the hero too, which then stops by itself.
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(STOP_SECONDS)
            raise
        finally:
            process.terminate()
        return process.returncode


@contextlib.contextmanager
def errant_program(given: str | None) -> Iterator[str]:
    """Yields the program that was given, or that of the release archive around this file, or else builds the one in this repository."""
    root = Path(__file__).resolve().parents[2]
    if not given and not (root / "go.mod").exists():
        given = shutil.which("errant", path=root) or "errant"
    if not shutil.which(given or "go"):
        sys.exit(f"there is no program {given or 'go'}; install Go, or give --errant the path of a built errant")
    if given:
        yield given
        return
    with tempfile.TemporaryDirectory() as folder:
        program = str(Path(folder) / "errant")
        subprocess.run(["go", "build", "-o", program, "./cmd/errant"], cwd=root, check=True)
        yield program
