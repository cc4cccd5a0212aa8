"""Puts game.py behind Errant's line protocol: a rulebook, a command for each act, and a tick for each look."""

import argparse
import json
import re
import secrets
import socket
import socketserver
from typing import Any

RULES = {
    "about": "A lighthouse keeper must light the lamp.",
    "tiles": {
        "grass": {"glyph": ".", "walk": True, "color": "#5a9450"},
        "sea": {"glyph": "~", "color": "#2f5fb0"},
        "wall": {"glyph": "#", "color": "#8b8794"},
        "lamp": {"glyph": "L", "color": "#e8c547"},
        "driftwood": {"glyph": "D", "gives": "driftwood"},
        "barrel": {"glyph": "O", "gives": "oil"},
        "flint": {"glyph": "F", "gives": "flint"},
    },
    "recipes": {
        # The flint is left out on purpose. The hero learns of it from the refusal.
        "torch": {"needs": {"driftwood": 2}, "gives": {"torch": 1}},
        "flame": {"needs": {"torch": 1, "oil": 1}, "at": "lamp", "gives": {"flame": 1}},
    },
    "milestones": [{"id": "lit", "text": "Light the lamp", "have": {"flame": 1}}],
}
# The game forgets everything when it stops, and starts afresh each night. So each of those is a new world.
RUN = "lighthouse-" + secrets.token_hex(3)
REFUSALS = {"You can't go": "blocked", "You can't do": "no_station", "You need": "missing", "There is nothing": "gone"}


def counts(text: str) -> dict[str, int]:
    return {thing: int(n) for n, thing in re.findall(r"(\d+) (\w+)", text)}


class Bridge(socketserver.StreamRequestHandler):
    game_port = 4000

    def send(self, kind: str, **fields: Any) -> None:
        self.wfile.write(json.dumps({"type": kind, **fields}).encode() + b"\n")

    def type(self, line: str | None) -> str:
        """Types a line into the game, and returns what it prints up to its next prompt."""
        if line is not None:
            self.game.sendall(" ".join(line.split()).encode() + b"\n")  # A hero's words must not become a second command.
        text = b""
        while not text.endswith(b"> ") and (more := self.game.recv(4096)):
            text += more
        return text.decode().removesuffix("> ").strip()

    def handle(self) -> None:
        hello = json.loads(self.rfile.readline())
        with socket.create_connection(("127.0.0.1", self.game_port)) as self.game:
            self.type(None)
            self.type(hello["name"])
            if not (night := re.match(r"Welcome to night (\d+)", self.type(hello["token"]))):
                return self.send("error", code="bad_token", message="Somebody else has that name.")
            self.send("welcome", protocol=1, world=f"{RUN}-{night[1]}", token=hello["token"], tick_ms=0, rules=RULES)
            n, result = 0, None
            while not self.tick(n, result) and (line := self.rfile.readline()):
                n, result = n + 1, self.act(json.loads(line))

    def act(self, act: dict[str, Any]) -> dict[str, Any]:
        way = act.get("dir", "")[:1]
        command = {"move": f"go {way}", "gather": f"get {way}", "make": f"craft {act.get('recipe')}"}.get(act["do"], "?")
        answer = "OK." if act["do"] == "wait" else self.type(command)
        if answer.startswith("OK"):
            return {"id": act["id"], "ok": True}
        reason = next((reason for start, reason in REFUSALS.items() if answer.startswith(start)), "invalid")
        return {"id": act["id"], "ok": False, "reason": reason, "missing": counts(answer), "text": answer}

    def tick(self, n: int, result: dict[str, Any] | None) -> bool:
        """Sends what the keeper sees, and says whether the game is over."""
        where, *rows, pack = self.type("look").split("\n")
        x, y = map(int, re.findall(r"\d+", where))
        won = "flame" in counts(pack)
        you = {"at": [x, y], "bag": counts(pack), "milestones": ["lit"] if won else []}
        view = {"origin": [x - len(rows) // 2, y - len(rows) // 2], "rows": rows}
        events = [{"kind": "over", "won": True, "text": "The ships are safe."}] if won else []
        self.send("tick", n=n, you=you, view=view, result=result, events=events)
        return won


class Server(socketserver.ThreadingTCPServer):
    allow_reuse_address = daemon_threads = True


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=4001)
    parser.add_argument("--game-port", type=int, default=Bridge.game_port)
    options = parser.parse_args()
    Bridge.game_port = options.game_port
    with Server(("127.0.0.1", options.port), Bridge) as server:
        print(f"The bridge is at tcp://127.0.0.1:{server.server_address[1]}", flush=True)
        server.serve_forever()
