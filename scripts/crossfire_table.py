"""Plays fresh Crossfire servers with the rules, and tabulates the milestones.

A relay between each hero and its server counts the ticks, cuts the connection once,
and keeps what the server said. A milestone counts only if the hero reports it and the
server's log, its save file or its own words bear that out.
"""

import argparse
import contextlib
import json
import re
import signal
import socket
import statistics
import subprocess
import sys
import tempfile
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

HERE = Path(__file__).resolve().parent
NAME = "Brin"
MILESTONES = {
    "character": "creates a character",
    "town": "explores the town and crosses a map edge",
    "building": "enters a building and comes out",
    "answer": "gets an answer from a townsperson",
    "lever": "opens a gate by its lever",
    "loot": "kills a monster and takes loot",
    "sell": "sells loot",
    "food": "buys food and eats it",
    "carry_on": "carries on after a death and a reconnect",
    "level_2": "reaches level 2",
}


@dataclass
class Relay:
    """Passes one hero's connections on to a server, and reads what comes back."""

    port: int
    cut_at: int
    last_tick: int
    ticks: int = 0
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

    @staticmethod
    def forward(hero: socket.socket, server: socket.socket) -> None:
        with contextlib.suppress(OSError):
            while data := hero.recv(1 << 16):
                server.sendall(data)
        with contextlib.suppress(OSError):
            server.shutdown(socket.SHUT_RDWR)

    def listen(self, server: socket.socket, hero: socket.socket) -> None:
        pending, cut = b"", self.ticks < self.cut_at
        with contextlib.suppress(OSError):
            while not (cut and self.ticks >= self.cut_at) and (data := server.recv(1 << 16)):
                hero.sendall(data)
                pending += data
                while len(pending) >= (end := 2 + int.from_bytes(pending[:2], "big")):
                    self.note(pending[2:end])
                    pending = pending[end:]
        with contextlib.suppress(OSError):
            hero.shutdown(socket.SHUT_RDWR)

    def note(self, packet: bytes) -> None:
        command, _, rest = packet.partition(b" ")
        if self.ticks >= self.last_tick:
            self.ended.set()
        elif command == b"tick":
            self.ticks += 1
        elif command == b"newmap":
            self.said.append("newmap")
        elif command == b"drawextinfo":
            self.said.append(rest.partition(b" ")[2].decode(errors="replace").replace("\n", " "))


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


def play(errant: Path, folder: Path, options: argparse.Namespace) -> Run:
    def server(*arguments: str) -> str:
        return subprocess.run([HERE / "crossfire", *arguments], check=True, stdout=subprocess.PIPE, text=True).stdout

    url = server("start", str(folder / "server"), str(options.tick)).split()[-1]
    relay = Relay(int(url.rpartition(":")[2]), options.ticks // 2, options.ticks)
    try:
        with socket.create_server(("127.0.0.1", 0)) as door, (folder / "hero.log").open("w") as hero_log:
            threading.Thread(target=relay.serve, args=(door,), daemon=True).start()
            command = [str(errant), "play", "--server", f"crossfire://127.0.0.1:{door.getsockname()[1]}"]
            command += ["--name", NAME, "--data", str(folder / "data"), "--web", "off", "--record-mb", "0", "--json"]
            with subprocess.Popen([*command, *options.play], stdout=subprocess.PIPE, stderr=hero_log) as hero:
                while hero.poll() is None and not relay.ended.wait(0.2):
                    pass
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
    )


def report(runs: list[Run]) -> None:
    print("| Milestone | Runs | Median tick | Latest |\n|---|---|---|---|")
    for number, (name, text) in enumerate(MILESTONES.items(), 1):
        ticks = [run.reached[name] for run in runs if name in run.reached]
        when = f"{statistics.median(ticks):,.0f} | {max(ticks):,}" if ticks else " | "
        print(f"| {number}. {text} | {len(ticks)} of {len(runs)} | {when} |")
    print("\nDeaths:", ", ".join(str(run.deaths) for run in runs))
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
    parser.add_argument("--keep", type=Path, help="a new folder in which to keep each run's files")
    parser.add_argument("play", nargs="*", help="after --, more flags for errant play")
    options = parser.parse_args()
    if min(options.runs, options.jobs, options.ticks, options.tick) < 1:
        parser.error("--runs, --jobs, --ticks and --tick are at least 1")
    if options.keep and options.keep.exists():
        parser.error(f"--keep: {options.keep} exists; name a new folder")
    with tempfile.TemporaryDirectory() as scratch:
        errant, root = Path(scratch) / "errant", (options.keep or Path(scratch)).resolve()
        subprocess.run(["go", "build", "-o", errant, "./cmd/errant"], cwd=HERE.parent, check=True)
        print(f"each run takes about {options.ticks * options.tick // 1000} s", file=sys.stderr)
        with ThreadPoolExecutor(options.jobs) as pool:
            report(list(pool.map(lambda n: play(errant, root / str(n + 1), options), range(options.runs))))


if __name__ == "__main__":
    main()
