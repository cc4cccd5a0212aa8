"""One game of Crafter in the terms of Errant's protocol. Each act is one of Crafter's actions, and each tick one of its steps."""

import crafter
from crafter import constants
from picture import Camera, Cell, Picture
from rulebook import BEDS, NEEDS, Json

MOVES = {"north": "move_up", "east": "move_right", "south": "move_down", "west": "move_left"}
KILLS = {"eat_cow": "cow", "defeat_zombie": "zombie", "defeat_skeleton": "skeleton"}
LENGTH = 10_000  # steps, as the benchmark has it


class Refusal(Exception):
    """An act that has no action in Crafter, or one that Crafter would ignore. The step is spent on nothing."""

    def __init__(self, reason: str, missing: dict[str, int] | None = None) -> None:
        self.fields = {"reason": reason, "missing": missing}


class Episode:
    """A plain episode uses none of the protocol's parts for survival. See rulebook.plain_rulebook."""

    def __init__(self, seed: int, plain: bool = False, length: int = LENGTH) -> None:
        self.env, self.plain = crafter.Env(seed=seed, length=length), plain
        self.env.reset()
        self.camera = Camera(self.env)
        self.picture = self.camera.take()
        self.achievements = dict.fromkeys(constants.achievements, 0)
        self.steps, self.over = 0, False
        self.events: list[Json] = []
        self.result: Json | None = None

    @property
    def unlocked(self) -> list[str]:
        return [name for name, times in self.achievements.items() if times]

    def tick(self) -> Json:
        seen = self.picture
        stats = {need: [seen.inventory[need], constants.items[need]["max"]] for need in NEEDS}
        you = {"at": seen.at, "stats": stats, "bag": seen.bag, "look": seen.look, "milestones": self.unlocked, "score": len(self.unlocked)}
        things = [{"id": f.id, "kind": f.kind, "at": f.at, "look": f.look, "facing": f.facing} for f in seen.figures]
        tick = {"n": self.steps, "view": seen.view(), "events": self.events, "result": self.result}
        if self.plain:
            return tick | {"you": you | {"busy": int(seen.asleep)}, "things": [thing for thing in things if thing["kind"] != "arrow"]}
        you |= {"facing": seen.facing, "asleep": seen.asleep, "lives": min(seen.inventory["health"], 1)}
        return tick | {"you": you, "things": things, "dark": round(100 * (1 - seen.daylight))}

    def step(self, act: Json | None) -> None:
        """Plays one step, with an act or without."""
        action, self.result = "noop", None
        if act is not None:
            try:
                action, self.result = self.action(act), {"id": act.get("id"), "ok": True}
            except Refusal as refusal:
                self.result = {"id": act.get("id"), "ok": False, **refusal.fields}
        _, _, self.over, info = self.env.step(constants.actions.index(action))
        before, self.picture, self.steps = self.picture, self.camera.take(), self.steps + 1
        if self.plain and act and act.get("do") == "move" and action in MOVES.values() and self.picture.at == before.at:
            self.result = {"id": act.get("id"), "ok": False, "reason": "blocked"}
        self.events = self.news(before, info["achievements"])
        self.achievements = info["achievements"]

    def news(self, before: Picture, achievements: dict[str, int]) -> list[Json]:
        events: list[Json] = []
        health = self.picture.inventory["health"]
        if health < before.inventory["health"]:
            events.append({"kind": "hurt", "amount": before.inventory["health"] - health, "text": "You are hurt."})
        struck = before.figure_at(before.beside(before.facing))
        for name, times in achievements.items():
            if times > self.achievements[name] and name in KILLS and struck:
                events.append({"kind": "slain", "thing": struck.id, "creature": KILLS[name], "text": f"You slay the {KILLS[name]}."})
        if health == 0:
            events.append({"kind": "died", "text": "You die."})
        if self.over:
            unlocked = sum(times > 0 for times in achievements.values())
            text = f"{unlocked} of {len(achievements)} achievements in {self.steps} steps."
            events.append({"kind": "over", "won": unlocked == len(achievements), "text": text})
        return events

    def action(self, act: Json) -> str:
        seen, do, way = self.picture, act.get("do"), str(act.get("dir") or "")
        if do == "wait":
            return "noop"
        if seen.asleep:
            raise Refusal("busy")
        if do == "move" and way in MOVES:
            return MOVES[way]
        if do == "sleep" and not self.plain or do == "gather" and self.plain and not way and seen.tiles[seen.at] in BEDS:
            if seen.inventory["energy"] == constants.items["energy"]["max"]:
                raise Refusal("invalid")
            return "sleep"
        if do == "gather":
            return self.gather(way or (seen.facing if self.plain else ""))
        if do == "attack":
            return self.attack(act.get("thing"))
        if do == "make":
            return self.make(str(act.get("recipe")), way)
        raise Refusal("invalid")

    def aimed(self, way: str, action: str) -> str:
        """A plain server cannot say that facing matters. There, an act on something solid that is not faced is spent on the turn."""
        if way == self.picture.facing:
            return action
        if not self.plain or self.picture.enterable(way):
            raise Refusal("out_of_reach")
        return MOVES[way]

    def require(self, items: dict[str, int]) -> None:
        held = self.picture.inventory
        if missing := {item: n - held[item] for item, n in items.items() if held[item] < n}:
            raise Refusal("missing", missing)

    def gather(self, way: str) -> str:
        cell = self.picture.beside(way)
        tile = self.picture.tiles[cell]
        if way not in MOVES or tile not in constants.collect and tile != "ripe_plant":
            raise Refusal("invalid")
        if self.picture.figure_at(cell):
            raise Refusal("blocked")
        self.require(constants.collect.get(tile, {}).get("require", {}))
        return self.aimed(way, "do")

    def attack(self, thing: object) -> str:
        figure = next((figure for figure in self.picture.figures if figure.id == thing), None)
        if figure is None:
            raise Refusal("gone")
        way = next((way for way in MOVES if self.picture.beside(way) == figure.at), None)
        if way is None:
            raise Refusal("out_of_reach")
        return self.aimed(way, "do")

    def make(self, recipe: str, way: str) -> str:
        seen = self.picture
        if rule := constants.make.get(recipe):
            if not {seen.tiles[cell] for cell in around(seen.at)}.issuperset(rule["nearby"]):
                raise Refusal("no_station")
            self.require(rule["uses"])
            return f"make_{recipe}"
        if recipe not in constants.place or way not in MOVES:
            raise Refusal("invalid")
        rule, plot = constants.place[recipe], seen.beside(way)
        self.require(rule["uses"])
        if seen.tiles[plot] not in rule["where"] or seen.figure_at(plot):
            raise Refusal("blocked")
        return self.aimed(way, f"place_{recipe}")


def around(cell: Cell) -> list[Cell]:
    return [(cell[0] + dx, cell[1] + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
