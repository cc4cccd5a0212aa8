"""Plays fresh Crossfire servers with the rules, and tabulates the milestones.

A relay between each hero and its server counts the ticks, cuts the connection once,
delays it if asked to, and keeps what the server said. A milestone counts only if the
hero reports it and the server's log, its save file or its own words bear that out.
"""

import argparse
import contextlib
import json
import math
import queue
import random
import re
import signal
import socket
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

HERE = Path(__file__).resolve().parent
NAME = "Brin"
# Each is worded as the hero announces it.
MILESTONES = {
    "character": "Create a character",
    "town": "Explore the town and cross a map edge",
    "building": "Enter a building and come out",
    "answer": "Get an answer from a townsperson",
    "lever": "Open a gate by its lever",
    "loot": "Kill a monster and take loot",
    "sell": "Sell loot",
    "food": "Buy food and eat it",
    "carry_on": "Carry on after a death and a reconnect",
    "level_2": "Reach level 2",
}
# The opening is these milestones and the first kill.
OPENING = ("character", "town", "building", "answer")


class Line:
    """One direction of a connection. It holds each piece of data for a while, and keeps the pieces in order."""

    def __init__(self, to: socket.socket, least: float, most: float) -> None:
        self.to, self.least, self.most = to, least, most
        self.held: queue.SimpleQueue[tuple[float, bytes]] = queue.SimpleQueue()
        self.carrier = threading.Thread(target=self.carry, daemon=True)
        self.carrier.start()

    def send(self, data: bytes) -> None:
        self.held.put((time.monotonic() + random.uniform(self.least, self.most), data))

    def close(self) -> None:
        """Delivers what is held, and then ends the connection."""
        self.send(b"")
        self.carrier.join()

    def carry(self) -> None:
        with contextlib.suppress(OSError):
            for due, data in iter(self.held.get, None):
                if not data:
                    break
                time.sleep(max(due - time.monotonic(), 0))
                self.to.sendall(data)
        with contextlib.suppress(OSError):
            self.to.shutdown(socket.SHUT_RDWR)


@dataclass
class Relay:
    """Passes one hero's connections on to a server, and reads what comes back."""

    port: int
    cut_at: int
    last_tick: int
    # The least and the most seconds for which data is held in each direction.
    delay: tuple[float, float]
    ticks: int = 0
    # The tick of the first kill, or 0.
    first_kill: int = 0
    steps: int = 0
    # Each text as "TYPE SUBTYPE words", with "newmap" wherever one came.
    said: list[str] = field(default_factory=list)
    ended: threading.Event = field(default_factory=threading.Event)

    def serve(self, door: socket.socket) -> None:
        with contextlib.suppress(OSError):
            while True:
                hero, _ = door.accept()
                with hero, socket.create_connection(("127.0.0.1", self.port)) as server:
                    for end in (hero, server):
                        end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    threading.Thread(target=self.forward, args=(hero, server), daemon=True).start()
                    self.listen(server, hero)

    def forward(self, hero: socket.socket, server: socket.socket) -> None:
        with contextlib.closing(Line(server, *self.delay)) as line, contextlib.suppress(OSError):
            while data := hero.recv(1 << 16):
                line.send(data)

    def listen(self, server: socket.socket, hero: socket.socket) -> None:
        pending, cut = b"", self.ticks < self.cut_at
        with contextlib.closing(Line(hero, *self.delay)) as line, contextlib.suppress(OSError):
            while not (cut and self.ticks >= self.cut_at) and (data := server.recv(1 << 16)):
                line.send(data)
                pending += data
                while len(pending) >= (end := 2 + int.from_bytes(pending[:2], "big")):
                    self.note(pending[2:end])
                    pending = pending[end:]

    def note(self, packet: bytes) -> None:
        command, _, rest = packet.partition(b" ")
        if self.ticks >= self.last_tick:
            self.ended.set()
        elif command == b"tick":
            self.ticks += 1
        elif command == b"newmap":
            self.said.append("newmap")
        elif command == b"map2" and len(rest) > 1 and rest[1] & 0xF == 1:  # It begins with a scroll.
            self.steps += 1
        elif command == b"drawextinfo":
            self.said.append(rest.partition(b" ")[2].decode(errors="replace").replace("\n", " "))
            if not self.first_kill and self.said[-1].startswith("14 4 "):
                self.first_kill = self.ticks


def evidence(said: list[str], log: str, saved: str) -> dict[str, bool]:
    """Says which milestones the server bears out. It speaks of a lever, but only draws the gate."""
    maps = [m[1] if (m := re.match(r"10 .*\(([~/]\S+)\)", line)) else line for line in said]
    trail = " ".join(m for m in maps if m == "newmap" or m[0] in "~/")
    words = "\n".join(said)
    level = re.search(r"^level (\d+)", saved, re.M)
    return {
        "character": f"new character {NAME} " in log,
        "town": bool(re.search(r"(/world/world_\d+_\d+) (?!\1)/world/", trail)),
        "building": bool(re.search(r"/world/\S+ .*(?<!\S)(?!/world/)[~/]\S+ newmap /world/", trail)),
        "answer": bool(re.search(r"^6 \d+ ", words, re.M)),
        "lever": "13 3 You turn the handle." in said,
        "loot": f"-- {NAME} killed " in log,
        "sell": bool(re.search(r"^9 3 You receive", words, re.M)),
        "food": bool(re.search(r"^9 2 You paid", words, re.M)),
        "carry_on": bool(re.search(rf"killed {NAME}\b", log)) and log.count(f"{NAME} has entered the game") > 1,
        "level_2": bool(level and int(level[1]) >= 2) or "You are now level 2." in words,
    }


@dataclass
class Run:
    reached: dict[str, int]
    unconfirmed: list[str]
    deaths: int
    experience: int
    kills: Counter[str]
    unpaid: bool
    first_kill: int
    ticks_per_step: float
    round_trip: int

    def opening(self) -> float:
        """The tick by which the opening was done, or infinity."""
        return max(self.first_kill or math.inf, *(self.reached.get(name, math.inf) for name in OPENING))


def opened(relay: Relay, hero_log: Path) -> bool:
    """Says whether the hero has made a kill, and announced the opening's milestones."""
    return relay.first_kill > 0 and all(MILESTONES[name] in hero_log.read_text() for name in OPENING)


def play(errant: Path, folder: Path, options: argparse.Namespace) -> Run:
    def server(*arguments: str) -> str:
        return subprocess.run([HERE / "crossfire", *arguments], check=True, stdout=subprocess.PIPE, text=True).stdout

    url = server("start", str(folder / "server"), str(options.tick)).split()[-1]
    each_way = ((options.delay - options.jitter) / 2000, (options.delay + options.jitter) / 2000)
    cut_at = 0 if options.opening else options.ticks // 2
    relay = Relay(int(url.rpartition(":")[2]), cut_at, options.ticks, each_way)
    try:
        with socket.create_server(("127.0.0.1", 0)) as door, (folder / "hero.log").open("w") as hero_log:
            threading.Thread(target=relay.serve, args=(door,), daemon=True).start()
            command = [str(errant), "play", "--server", f"crossfire://127.0.0.1:{door.getsockname()[1]}"]
            command += ["--name", NAME, "--data", str(folder / "data"), "--web", "off", "--record-mb", "0", "--json"]
            with subprocess.Popen([*command, *options.play], stdout=subprocess.PIPE, stderr=hero_log) as hero:
                while hero.poll() is None and not relay.ended.wait(0.2):
                    if options.opening and opened(relay, folder / "hero.log"):
                        break
                hero.send_signal(signal.SIGINT)
                summary = json.loads(hero.communicate()[0] or "null")
    finally:
        server("stop", str(folder / "server"))
    if hero.returncode != 0:
        sys.exit(f"the hero failed; see {folder / 'hero.log'}")
    save = folder / "server/var/players" / NAME / f"{NAME}.pl"
    saved = save.read_text(errors="replace") if save.exists() else ""
    (folder / "said.txt").write_text("\n".join(relay.said))
    log = (folder / "server/server.log").read_text(errors="replace")
    borne = evidence(relay.said, log, saved)
    claimed = {name: tick for name, tick in summary["milestones"].items() if tick <= options.ticks}
    return Run(
        reached={name: tick for name, tick in claimed.items() if borne[name]},
        unconfirmed=[name for name in claimed if not borne[name]],
        deaths=summary["deaths"],
        experience=summary["score"],
        kills=Counter(re.findall(rf"-- {NAME} killed (.*?) (?:in hand to hand|with )", log)),
        unpaid=bool(re.search(r"^unpaid 1", saved, re.M)),
        first_kill=relay.first_kill,
        ticks_per_step=relay.ticks / max(relay.steps, 1),
        round_trip=summary["lag"]["usual"] + 1,
    )


def spread(values: list[float], digits: int = 0) -> str:
    """Gives the median, and then each value in order. Infinity stands for what a run did not reach."""
    median, *each = (f"{v:.{digits}f}" if v < math.inf else "never" for v in [statistics.median(values), *sorted(values)])
    return f"median {median} of {', '.join(each)}"


def report(runs: list[Run]) -> None:
    print("| Milestone | Runs | Median tick | Latest |\n|---|---|---|---|")
    for number, (name, text) in enumerate(MILESTONES.items(), 1):
        ticks = [run.reached[name] for run in runs if name in run.reached]
        when = f"{statistics.median(ticks):,.0f} | {max(ticks):,}" if ticks else " | "
        print(f"| {number}. {text} | {len(ticks)} of {len(runs)} | {when} |")
    print("\nFirst kill:", spread([run.first_kill or math.inf for run in runs]))
    print("First four milestones and first kill:", spread([run.opening() for run in runs]))
    print("Ticks for each step walked:", spread([run.ticks_per_step for run in runs], 2))
    print("Round trip in ticks, as the hero last measured it:", spread([run.round_trip for run in runs]))
    print("Deaths:", ", ".join(str(run.deaths) for run in runs))
    print("Experience at the end:", ", ".join(str(run.experience) for run in runs))
    print("Claimed, and not borne out:", ", ".join(name for run in runs for name in run.unconfirmed) or "none")
    print("Saved with unpaid goods:", sum(run.unpaid for run in runs))
    kills: Counter[str] = sum((run.kills for run in runs), Counter())
    print("Killed:", ", ".join(f"{count} {name}" for name, count in kills.most_common()))


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/crossfire table", description=__doc__)
    parser.add_argument("--runs", type=int, default=10, help="servers to play (default: 10)")
    parser.add_argument("--jobs", type=int, default=10, help="how many at once (default: 10)")
    parser.add_argument("--ticks", type=int, default=60_000, help="the server's ticks in a run (default: 60000)")
    parser.add_argument("--tick", type=int, default=10, help="milliseconds in a tick (default: 10)")
    parser.add_argument("--delay", type=int, default=0, help="milliseconds added to the round trip (default: 0)")
    parser.add_argument("--jitter", type=int, default=0, help="by how many that varies, either way (default: 0)")
    parser.add_argument("--opening", action="store_true", help="stop at the first four milestones and the first kill")
    parser.add_argument("--errant", type=Path, help="the program to play (default: build it)")
    parser.add_argument("--keep", type=Path, help="a new folder in which to keep each run's files")
    parser.add_argument("play", nargs="*", help="after --, more flags for errant play")
    options = parser.parse_args()
    if min(options.runs, options.jobs, options.ticks, options.tick) < 1:
        parser.error("--runs, --jobs, --ticks and --tick are at least 1")
    if not 0 <= options.jitter <= options.delay:
        parser.error("--jitter is from 0 to --delay")
    if options.keep and options.keep.exists():
        parser.error(f"--keep: {options.keep} exists; name a new folder")
    with tempfile.TemporaryDirectory() as scratch:
        errant = (options.errant or Path(scratch) / "errant").resolve()
        root = (options.keep or Path(scratch)).resolve()
        if not options.errant:
            subprocess.run(["go", "build", "-o", errant, "./cmd/errant"], cwd=HERE.parent, check=True)
        print(f"each run takes up to {options.ticks * options.tick // 1000} s", file=sys.stderr)
        with ThreadPoolExecutor(options.jobs) as pool:
            report(list(pool.map(lambda n: play(errant, root / str(n + 1), options), range(options.runs))))


if __name__ == "__main__":
    main()
