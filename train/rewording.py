"""Puts a question's facts in other words, and gives its things other names, so that a model learns the facts and not one wording."""

import math
import random
import re
import tomllib
from dataclasses import replace
from functools import cache
from pathlib import Path

from .rows import Example

HERE = Path(__file__).parent
BLANK = re.compile(r"\{(\w+)\}")
# The share of questions that are reworded, of those that are disguised, and of facts that keep their words in a reworded one.
REWORDED, DISGUISED, KEPT = 0.5, 0.25, 0.12
# Facts that a template of somebody's may well leave out, and how often a reworded question does.
DROPPED = {"dead end": 0.3, "risk {n}": 0.5}
# So often, a lack of room is put as room is, with one of these for the number.
AS_ROOM, NOUGHTS = 0.4, ("0", "0", "0", "no", "zero")
# In a disguise, hit points are multiplied by one of these, and a need has one of these for its most.
HP_SCALES, NEED_SCALES = (0.3, 0.45, 1, 1, 3), (9, 10, 20, 50, 100)


@cache
def wordings() -> dict[str, list[str]]:
    tables = tomllib.loads((HERE / "wordings.toml").read_text("utf-8"))
    return {key: others for table in tables.values() for key, others in table.items()}


@cache
def pattern(key: str) -> re.Pattern[str]:
    def group(blank: re.Match[str]) -> str:
        return f"(?P<{blank[1]}>" + (r"\d+" if blank[1] in "nm" else r"[a-z\d ]+?" if blank[1] == "thing" else "[a-z -]+?") + ")"

    return re.compile(BLANK.sub(group, key.replace("?", r"\?")))


@cache
def names() -> dict[str, list[str]]:
    words = tomllib.loads((HERE / "sentences" / "words.toml").read_text("utf-8"))
    things = [name for kind in ("raw", "food", "gear", "item", "building") for name in words[kind]]
    return {"foe": words["creature"], "aim": [*words["food"], *words["raw"], *["goal", "dot"] * 60], "need": words["stat"], "thing": things}


@cache
def recognise(fact: str) -> tuple[str, dict[str, str]]:
    """Returns the key of its wordings, which is empty if it has none, and what fills its blanks."""
    for key in wordings():
        if found := pattern(key).fullmatch(fact):
            return key, found.groupdict()
    return "", {}


def fill(wording: str, blanks: dict[str, str]) -> str:
    return BLANK.sub(lambda blank: blanks.get(blank[1]) or names().get(blank[1], [""])[0], wording)


def disguise(e: Example, dice: random.Random) -> Example:
    """Returns the question as another game would put it, with other names and stats of other sizes."""
    called: dict[str, str] = {}
    hp_scale, need_most = dice.choice(HP_SCALES), dice.choice(NEED_SCALES)

    def name(kind: str, old: str) -> str:
        if kind in names() and old not in called:
            called[old] = dice.choice(names()[kind])
        return called[old] if kind in names() else old

    def fact(text: str) -> str:
        key, blanks = recognise(text)
        if not key:
            return called.get(text) or (name("thing", text) if re.fullmatch("[a-z]{3,}( [a-z]+)?", text) else text)
        scale = hp_scale if "hp" in key else need_most / max(int(blanks["m"]), 1) if key == "{need} {n} of {m}" else 1
        return fill(key, {kind: str(math.ceil(int(old) * scale)) if kind in "nm" else name(kind, old) for kind, old in blanks.items()})

    def label(text: str) -> str:
        verb, colon, target = text.partition(":")
        if not colon or verb in ("explore", "flee", "block", "continue", "shelter", "sleep", "rest", "wait"):
            return text
        return verb + colon + name("foe" if verb in ("hunt", "talk", "fight") else "thing", target.replace("_", " ")).replace(" ", "_")

    state, labels = tuple(map(fact, e.state)), tuple(map(label, e.labels))
    return replace(e, state=state, labels=labels, facts=tuple(tuple(map(fact, facts)) for facts in e.facts))


def reword(e: Example, dice: random.Random) -> Example:
    """Each kind of fact has one wording throughout the question, as it would from a template."""
    dropped = {key for key, share in DROPPED.items() if dice.random() < share}
    chosen: dict[str, str] = {}
    nought = dice.choice(NOUGHTS) if dice.random() < AS_ROOM else ""

    def fact(text: str) -> str:
        key, blanks = recognise(text)
        if key == "can be caught" and nought:
            key, blanks = "room {n}", {"n": nought}
        if key and key not in chosen:
            chosen[key] = key if dice.random() < KEPT else dice.choice(wordings()[key])
        return fill(chosen[key], blanks) if key else text

    return replace(
        e,
        instructions=fact(e.instructions),
        state=tuple(map(fact, e.state)),
        facts=tuple(tuple(fact(text) for text in facts if recognise(text)[0] not in dropped) for facts in e.facts),
    )


def vary(e: Example, dice: random.Random) -> Example:
    """What a coach has learned of a game's goals goes by their names, so those keep them."""
    if dice.random() < DISGUISED and (e.teacher == "rules" or "planner" not in e.group):
        e = disguise(e, dice)
    return reword(e, dice) if dice.random() < REWORDED else e
