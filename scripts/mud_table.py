"""Plays fresh MUD servers with the rules, and tabulates what the servers' own data shows.

On QuickMUD a relay keeps what the server said, and cuts the connection once. Later an immortal has a
creature kill the hero, whose commands are held back meanwhile. The map is checked against the area files.
On Evennia the account and the map are checked against the game's database.
"""

import argparse
import contextlib
import json
import re
import signal
import socket
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
NAME, IMMORTAL, PASSWORD = "Brin", "Warden", "secret99"
# The seconds between two of the hero's commands, at the game's own speed.
PACE = 0.6
KILLED, CUT = "You have been KILLED", "<the link was cut>"
ESCAPES = re.compile(rb"\x1b\[[\d;]*m|\xff[\xfb-\xfe].|\xff.|\r", re.S)
# Two servers that start together could pick the same port.
STARTING = threading.Lock()

Room = dict[str, Any]


@dataclass
class Run:
    done: dict[str, bool]
    figures: dict[str, float]


@dataclass
class Relay:
    """Passes one hero's connections on to a server, and keeps what comes back."""

    port: int
    heard: bytearray = field(default_factory=bytearray)
    # The hero's commands wait while somebody holds this.
    gate: threading.Lock = field(default_factory=threading.Lock)
    hero: socket.socket | None = None

    def serve(self, door: socket.socket) -> None:
        with contextlib.suppress(OSError):
            while True:
                self.hero, _ = door.accept()
                with self.hero as hero, socket.create_connection(("127.0.0.1", self.port)) as server, contextlib.suppress(OSError):
                    for end in (hero, server):
                        end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    threading.Thread(target=self.forward, args=(hero, server), daemon=True).start()
                    while data := server.recv(1 << 16):
                        self.heard += data
                        hero.sendall(data)

    def forward(self, hero: socket.socket, server: socket.socket) -> None:
        with contextlib.suppress(OSError):
            while data := hero.recv(1 << 16):
                with self.gate:
                    server.sendall(data)
        with contextlib.suppress(OSError):
            server.shutdown(socket.SHUT_RDWR)

    def cut(self) -> None:
        if self.hero:
            self.hero.shutdown(socket.SHUT_RDWR)
            self.heard += CUT.encode()

    def said(self) -> str:
        return ESCAPES.sub(b"", self.heard).decode(errors="replace")


@contextlib.contextmanager
def typist(port: int, *login: str) -> Iterator[socket.socket]:
    """Answers the questions of a login, each once the server has asked it."""
    with socket.create_connection(("127.0.0.1", port), timeout=60) as link:
        for answer in login:
            while not (data := link.recv(1 << 16)).endswith(b"\xff\xf9"):
                if not data:
                    raise ConnectionError("the server has hung up on the immortal")
            link.sendall(f"{answer}\r\n".encode())
        yield link
        link.sendall(b"quit\r\n")
        while link.recv(1 << 16):
            pass


def make_immortal(port: int, server: Path) -> None:
    with typist(port, "n", IMMORTAL, "y", PASSWORD, PASSWORD, "human", "m", "warrior", "g", "n", "sword", ""):
        pass
    time.sleep(1)  # The server saves once more after it has hung up.
    with contextlib.closing(sqlite3.connect(server / "mud.db")) as db, db:
        db.execute("update characters set level = 60 where name = ?", [IMMORTAL])


def kill_hero(relay: Relay, speed: int) -> None:
    """Tries several times, since no blow can be struck in some rooms."""
    deaths = relay.said().count(KILLED)
    with typist(relay.port, "n", IMMORTAL, PASSWORD, "", "") as link:
        for _ in range(10):
            with relay.gate:
                time.sleep(PACE)
                for command in (f"goto {NAME}", "load mob 3011", f"force hassan murder {NAME}"):
                    link.sendall(f"{command}\r\n".encode())
                due = time.monotonic() + 30 / speed
                while relay.said().count(KILLED) == deaths and time.monotonic() < due:
                    time.sleep(0.1)
                link.sendall(b"purge hassan\r\ngoto 1\r\n")
            if relay.said().count(KILLED) > deaths:
                return
            time.sleep(20 / speed)


@contextlib.contextmanager
def playing(port: int, folder: Path, options: argparse.Namespace) -> Iterator[None]:
    command = [str(options.errant), "play", "--server", f"mud://127.0.0.1:{port}", "--planner", "rules", "--name", NAME]
    command += ["--data", str(folder / "data"), "--web", "off", "--tick", f"{PACE / options.speed:.3f}s", *options.play]
    with (folder / "hero.log").open("w") as log, subprocess.Popen(command, stdout=log, stderr=log) as hero:
        try:
            yield
        finally:
            hero.send_signal(signal.SIGINT)
    if hero.returncode != 0:
        print(f"a hero failed: {(folder / 'hero.log').read_text().splitlines()[-1]}", file=sys.stderr)


def mapped(folder: Path, options: argparse.Namespace) -> list[Room]:
    command = [str(options.errant), "inspect", "rooms", "--json", "--name", NAME, "--data", str(folder / "data")]
    rooms: list[Room] = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout or "[]")
    return rooms


def looks(title: str, prose: str) -> str:
    return re.sub(r"\W", "", title + prose).lower()[:120]


def check_map(rooms: list[Room], areas: Path) -> dict[str, float]:
    """A lit room counts if the files have one that looks the same, up to as many of that look as they have."""
    true = {room["id"]: room for path in areas.glob("*.json") for room in json.loads(path.read_text()).get("rooms", [])}
    true_looks = {number: looks(room["name"], room["description"]) for number, room in true.items()}
    true_exits = {
        (true_looks[number], way, true_looks.get(to["to_room"]))
        for number, room in true.items()
        for way, to in room.get("exits", {}).items()
    }
    seen = {room["id"]: looks(room["title"], room["description"]) for room in rooms if not room["dark"]}
    exits = [(seen[r["id"]], e["direction"], seen[e["to"]]) for r in rooms for e in r["exits"] if r["id"] in seen and e.get("to") in seen]
    return {
        "Rooms that the area files have": (Counter(seen.values()) & Counter(true_looks.values())).total(),
        "Rooms on the hero's map": len(rooms),
        "Exits learnt": len(exits),
        "Percentage of those that the area files bear out": 100 * sum(e in true_exits for e in exits) / max(len(exits), 1),
    }


def play_quickmud(port: int, folder: Path, options: argparse.Namespace) -> Run:
    make_immortal(port, folder / "server")
    relay, third = Relay(port), 60 * options.minutes / options.speed / 3
    with socket.create_server(("127.0.0.1", 0)) as door:
        threading.Thread(target=relay.serve, args=(door,), daemon=True).start()
        with playing(door.getsockname()[1], folder, options):
            time.sleep(third)
            relay.cut()
            time.sleep(third)
            kill_hero(relay, options.speed)
            time.sleep(third)
    (folder / "said.txt").write_text(relay.said())
    return judge_quickmud(folder, options)


def judge_quickmud(folder: Path, options: argparse.Namespace) -> Run:
    said = (folder / "said.txt").read_text()
    with contextlib.closing(sqlite3.connect(folder / "server/mud.db")) as db:
        level = db.execute("select level from characters where name = ?", [NAME]).fetchone()
    loot = set(re.findall(r"You get (.+?)(?: from .*)?\.$", said, re.M))
    outfitting = re.findall(r"You (?:wear|wield|hold|light) .*", said.partition(KILLED)[0])  # After that, its own gear is loot too.
    done = {
        "Makes a character": level is not None,
        "Wears loot": any(item in line for item in loot for line in outfitting),
        "Buys something": "You buy " in said,
        "Reaches level 2": level is not None and level[0] >= 2,
        "Earns experience after a death and a reconnect": bool(re.search(rf"{CUT}.*{KILLED}.*You receive [1-9]\d* experience", said, re.S)),
    }
    return Run(done, check_map(mapped(folder, options), folder / "server/game/data/areas") | {"Deaths": said.count(KILLED)})


def play_evennia(port: int, folder: Path, options: argparse.Namespace) -> Run:
    with playing(port, folder, options):
        time.sleep(60 * options.minutes)
    with contextlib.closing(sqlite3.connect(folder / "server/game/server/evennia.db3")) as db:
        account = db.execute("select 1 from accounts_accountdb where username = ?", [NAME]).fetchone()
        names = dict(db.execute("select id, lower(db_key) from objects_objectdb"))
        listed = db.execute("select db_location_id, db_destination_id from objects_objectdb where db_lock_storage not like '%view:tag%'")
        exits = [(here, to) for here, to in listed if to]
    reached = {next(number for number, name in names.items() if name == "limbo")}
    while more := {to for here, to in exits if here in reached} - reached:
        reached |= more
    titles = {room["title"].lower() for room in mapped(folder, options)}
    done = {
        "Makes an account": account is not None,
        f"Maps the {len(reached)} rooms that listed exits reach": {names[n] for n in reached} <= titles,
    }
    return Run(done, {"Rooms that the database has": len(titles & set(names.values()))})


def play(folder: Path, options: argparse.Namespace) -> Run:
    def server(*arguments: str) -> str:
        return subprocess.run([HERE / "mud", *arguments], check=True, stdout=subprocess.PIPE, text=True).stdout

    with STARTING:
        url = server("start", str(folder / "server"), options.game, str(options.speed))
    try:
        return (play_quickmud if options.game == "quickmud" else play_evennia)(int(url.rpartition(":")[2]), folder, options)
    finally:
        server("stop", str(folder / "server"))


def report(runs: list[Run]) -> None:
    print("| | Runs |\n|---|---|")
    for name in runs[0].done:
        print(f"| {name} | {sum(run.done[name] for run in runs)} of {len(runs)} |")
    print("\n| | Least | Median | Most |\n|---|---|---|---|")
    for name in runs[0].figures:
        values = [run.figures[name] for run in runs]
        print(f"| {name} | {min(values):.4g} | {statistics.median(values):.4g} | {max(values):.4g} |")


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/mud table", description=__doc__)
    parser.add_argument("--game", choices=["quickmud", "evennia"], default="quickmud")
    parser.add_argument("--runs", type=int, default=10, help="servers to play (default: 10)")
    parser.add_argument("--jobs", type=int, default=5, help="how many at once (default: 5)")
    parser.add_argument("--minutes", type=float, help="of the game's time in a run (default: 60 of QuickMUD, 3 of Evennia)")
    parser.add_argument("--speed", type=int, help="how many times faster QuickMUD and the hero run (default: 6)")
    parser.add_argument("--errant", type=Path, help="the program to play (default: build it)")
    parser.add_argument("--keep", type=Path, help="a new folder in which to keep each run's files")
    parser.add_argument("play", nargs="*", help="after --, more flags for errant play")
    options = parser.parse_args()
    if options.game == "evennia" and options.speed is not None:
        parser.error("--speed is for QuickMUD alone")
    minutes, speed = (60, 6) if options.game == "quickmud" else (3, 1)
    options.minutes = minutes if options.minutes is None else options.minutes
    options.speed = speed if options.speed is None else options.speed
    if min(options.runs, options.jobs, options.minutes, options.speed) <= 0:
        parser.error("--runs, --jobs, --minutes and --speed are more than 0")
    if options.keep and options.keep.exists():
        parser.error(f"--keep: {options.keep} exists; name a new folder")
    with tempfile.TemporaryDirectory() as scratch:
        root = (options.keep or Path(scratch)).resolve()
        if not options.errant:
            options.errant = Path(scratch) / "errant"
            subprocess.run(["go", "build", "-o", options.errant, "./cmd/errant"], cwd=HERE.parent, check=True)
        options.errant = options.errant.resolve()
        print(f"each run takes about {options.minutes / options.speed:.0f} minutes", file=sys.stderr)
        with ThreadPoolExecutor(options.jobs) as pool:
            report(list(pool.map(lambda n: play(root / str(n + 1), options), range(options.runs))))


if __name__ == "__main__":
    main()
