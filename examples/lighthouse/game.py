"""Lighthouse: a small game in plain text, which has never heard of Errant. Play it with `nc localhost 4000`."""

import argparse
import socketserver
from collections import Counter

ISLAND = """\
~~~~~~~~~~~~~~~~
~..D....~~~..L.~
~.......~~~....~
~..####.....##.~
~..#O.#..D..#..~
~..#..#.....#F.~
~.....#..D..#..~
~~~~~~~~~~~~~~~~"""
START = (1, 6)
SIGHT = 3
WAYS = {"n": (0, -1), "e": (1, 0), "s": (0, 1), "w": (-1, 0)}
FINDS = {"D": "driftwood", "O": "oil", "F": "flint"}
# Each takes some things, and perhaps a place beside the keeper.
CRAFTS = {"torch": (Counter(driftwood=2, flint=1), ""), "flame": (Counter(torch=1, oil=1), "L")}


class Keeper:
    def __init__(self, password: str, night: int) -> None:
        self.password, self.night = password, night
        self.x, self.y = START
        self.pack: Counter[str] = Counter()
        self.rows = [list(row) for row in ISLAND.split("\n")]

    def at(self, x: int, y: int) -> str:
        return self.rows[y][x] if 0 <= y < len(self.rows) and 0 <= x < len(self.rows[y]) else "~"

    def do(self, words: list[str]) -> str:
        match words:
            case ["look"]:
                around = range(-SIGHT, SIGHT + 1)
                picture = "\n".join("".join(self.at(self.x + dx, self.y + dy) for dx in around) for dy in around)
                pack = ", ".join(f"{n} {thing}" for thing, n in self.pack.items()) or "nothing"
                return f"You are at {self.x},{self.y}.\n{picture}\nYou carry {pack}."
            case ["go", way] if way in WAYS:
                x, y = self.x + WAYS[way][0], self.y + WAYS[way][1]
                if self.at(x, y) != ".":
                    return "You can't go that way."
                self.x, self.y = x, y
                return "OK."
            case ["get", way] if way in WAYS:
                x, y = self.x + WAYS[way][0], self.y + WAYS[way][1]
                if self.at(x, y) not in FINDS:
                    return "There is nothing to get."
                self.pack[FINDS[self.at(x, y)]] += 1
                self.rows[y][x] = "."
                return "OK."
            case ["craft", thing] if thing in CRAFTS:
                return self.craft(thing)
        return "Try look, go n|e|s|w, get n|e|s|w, craft torch, or craft flame at the lamp (L)."

    def craft(self, thing: str) -> str:
        needs, place = CRAFTS[thing]
        if place and all(self.at(self.x + dx, self.y + dy) != place for dx, dy in WAYS.values()):
            return "You can't do that here."
        if short := needs - self.pack:
            return "You need " + ", ".join(f"{n} {thing}" for thing, n in short.items()) + "."
        self.pack = self.pack - needs + Counter([thing])
        return "OK. The lamp is lit, and the ships are safe!" if thing == "flame" else "OK."


keepers: dict[str, Keeper] = {}


class Visit(socketserver.StreamRequestHandler):
    def ask(self, text: str) -> str:
        self.wfile.write(text.encode())
        if not (line := self.rfile.readline(500)):
            raise ConnectionError
        return line.decode(errors="replace").strip()

    def handle(self) -> None:
        try:
            name, password = self.ask("Name> "), self.ask("Password> ")
            keeper = keepers.setdefault(name, Keeper(password, 1))
            if keeper.password != password:
                self.wfile.write(b"Wrong password.\n")
                return
            if keeper.pack["flame"]:
                keeper = keepers[name] = Keeper(password, keeper.night + 1)
            answer = f"Welcome to night {keeper.night}. The lamp is out."
            while True:
                answer = keeper.do(self.ask(answer + "\n> ").lower().split())
        except ConnectionError:
            pass


class Server(socketserver.ThreadingTCPServer):
    allow_reuse_address = daemon_threads = True


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=4000)
    with Server(("127.0.0.1", parser.parse_args().port), Visit) as server:
        print("Lighthouse is on port", server.server_address[1], flush=True)
        server.serve_forever()
