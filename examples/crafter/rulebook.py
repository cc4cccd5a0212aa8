"""Crafter's rules, as a rulebook of Errant's protocol. Recipes and yields are read from the game's own table."""

import base64
import io
from typing import Any

from crafter import constants
from PIL import Image

Json = dict[str, Any]

NEEDS = ("health", "food", "drink", "energy")
GLYPHS = dict(zip(("grass", "sand", "path", "water", "stone", "tree", "lava", "coal"), ".,_~#T!c", strict=True))
GLYPHS |= dict(zip(("iron", "diamond", "table", "furnace", "plant", "ripe_plant", "edge"), "idWFpPX", strict=True))
SWORDS = {"wood_sword": 2, "stone_sword": 3, "iron_sword": 5}
# Crafter puts these in its code and not in its table. An arrow is the only blow that a skeleton has.
CREATURES: dict[str, Json] = {
    "cow": {"hp": 3, "restores": {"food": 6}, "in": "grass"},
    "zombie": {"hostile": True, "hp": 5, "damage": 2, "pace": 1 / 6, "nocturnal": True, "in": "grass"},
    "skeleton": {"hostile": True, "hp": 3, "damage": 2, "pace": 1 / 5, "range": 5, "in": "path"},
    "arrow": {"missile": True, "damage": 2},
}
RIPENING = {"into": "ripe_plant", "ticks": 301, "within": 17}
SLEEP = {"restores": "energy", "ticks": 11}
TICKS_TO_HEAL = 26

# The achievements, each after those that it depends on.
ORDER = """collect_wood place_table make_wood_pickaxe make_wood_sword collect_drink collect_sapling eat_cow collect_stone
make_stone_sword make_stone_pickaxe place_stone place_plant place_furnace collect_coal defeat_zombie wake_up collect_iron
make_iron_pickaxe make_iron_sword defeat_skeleton collect_diamond eat_plant""".split()
DEEDS: dict[str, Json] = {
    "collect_drink": {"did": "gather", "with": "water"},
    "eat_plant": {"did": "gather", "with": "ripe_plant"},
    "wake_up": {"did": "sleep"},
}


def milestone(achievement: str) -> Json:
    verb, _, name = achievement.partition("_")
    by_verb: dict[str, Json] = {"place": {"built": name}, "defeat": {"slain": name}, "eat": {"slain": name}}
    deed = DEEDS.get(achievement) or by_verb.get(verb, {"have": {name: 1}})
    return {"id": achievement, "text": achievement.replace("_", " ").capitalize(), **deed}


def texture(name: str) -> Image.Image:
    with Image.open(constants.root / "assets" / f"{name}.png") as picture:
        return picture.convert("RGBA")


def sprite(name: str) -> str:
    png = io.BytesIO()
    texture(name).resize((32, 32), Image.Resampling.NEAREST).save(png, "PNG")
    return base64.b64encode(png.getvalue()).decode()


def tiles() -> dict[str, Json]:
    all_tiles: dict[str, Json] = {name: {"glyph": glyph, "walk": name in constants.walkable} for name, glyph in GLYPHS.items()}
    for name in constants.materials:
        red, green, blue = texture(name).resize((1, 1), Image.Resampling.BOX).tobytes()[:3]
        all_tiles[name] |= {"look": [name], "color": f"#{red:02x}{green:02x}{blue:02x}"}
    for name, rule in constants.collect.items():
        (item,) = rule["receive"]
        all_tiles[name] |= {"restores": rule["receive"]} if item in NEEDS else {"gives": item}
        all_tiles[name] |= {"tool": next(iter(rule["require"]), ""), "chance": rule.get("probability", 1)}
        if rule["leaves"] != name:
            all_tiles[name]["leaves"] = rule["leaves"]
    for name, ground in {"tree": "grass", "coal": "stone", "iron": "stone", "diamond": "stone"}.items():
        all_tiles[name]["in"] = ground
    all_tiles["water"]["low"] = True
    all_tiles["lava"] |= {"low": True, "deadly": True}
    all_tiles["edge"]["color"] = "#7f7f7f"
    all_tiles["plant"] |= {"look": ["grass", "plant"], "color": "#3f9b3f", "frail": True, "ripens": RIPENING}
    all_tiles["ripe_plant"] |= {
        "look": ["grass", "plant-ripe"],
        "color": "#c8433b",
        "frail": True,
        "restores": {"food": 4},
        "leaves": "plant",
    }
    return all_tiles


def recipes() -> dict[str, Json]:
    placed = {name: {"verb": "place", "needs": r["uses"], "builds": name, "on": r["where"]} for name, r in constants.place.items()}
    made = {name: {"needs": r["uses"], "gives": {name: r["gives"]}, "near": r["nearby"]} for name, r in constants.make.items()}
    return placed | made


def rulebook() -> Json:
    items = {name: {"limit": rule["max"], "damage": SWORDS.get(name, 0), "look": name} for name, rule in constants.items.items()}
    return {
        "about": "Crafter: unlock 22 achievements on one life. Zombies swarm on grass at night, and skeletons shoot in caves.",
        "facing": True,
        "sleep": SLEEP,
        "heals": TICKS_TO_HEAL,
        "tiles": tiles(),
        "items": {name: item for name, item in items.items() if name not in NEEDS},
        "creatures": CREATURES,
        "recipes": recipes(),
        "milestones": [milestone(achievement) for achievement in sorted(constants.achievements, key=ORDER.index)],
        "sprites": {path.stem: sprite(path.stem) for path in sorted((constants.root / "assets").glob("*.png"))},
    }


# The fields of the protocol that a plain rulebook keeps. They are all older than its parts for survival.
PLAIN_FIELDS = {
    "tiles": ("glyph", "walk", "gives", "restores", "tool", "color", "look"),
    "items": ("damage", "look"),
    "creatures": ("hostile", "hp", "damage", "pace"),
    "recipes": ("verb", "needs", "gives", "builds"),
}
# Without an act for it, sleep is gathering from bare ground underfoot, which restores energy and takes about this long.
BEDS, TICKS_ASLEEP = ("sand", "path"), 60


def plain_rulebook() -> Json:
    """Tells of no night, digging, missiles, facing, limits, chances, crops or second station."""
    full = rulebook()
    rules: Json = {part: full[part] for part in ("heals", "milestones", "sprites")}
    rules["about"] = "Crafter: unlock 22 achievements."
    for part, fields in PLAIN_FIELDS.items():
        rules[part] = {name: {field: entry[field] for field in fields if field in entry} for name, entry in full[part].items()}
    del rules["creatures"]["arrow"]
    for name, rule in constants.make.items():
        rules["recipes"][name]["at"] = rule["nearby"][-1]
    for name in BEDS:
        rules["tiles"][name] |= {"restores": {"energy": constants.items["energy"]["max"]}, "ticks": TICKS_ASLEEP}
    for deed in rules["milestones"]:
        if deed.get("did") == "sleep":
            deed |= {"did": "gather", "with": "path"}
    return rules
