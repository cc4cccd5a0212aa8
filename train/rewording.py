"""Puts a question's facts in other words, and gives its things other names, so that a model learns the facts and not one wording."""

import random
import re
import tomllib
from dataclasses import replace
from functools import cache
from pathlib import Path

from .rows import Example

HERE = Path(__file__).parent
BLANK = re.compile(r"\{(\w+)\}")
# The share of questions that are reworded, of those that also get other names, and of facts that then keep their words.
REWORDED, RENAMED, KEPT = 0.6, 0.35, 0.12
# A fact that a template of somebody's may well leave out.
MINOR, DROPPED = ("dead end",), 0.3


@cache
def wordings() -> list[tuple[re.Pattern[str], list[str]]]:
    def group(blank: re.Match[str]) -> str:
        return f"(?P<{blank[1]}>" + (r"\d+" if blank[1] in "nm" else r"[a-z\d ]+?" if blank[1] == "thing" else "[a-z -]+?") + ")"

    tables = tomllib.loads((HERE / "wordings.toml").read_text("utf-8"))
    return [(re.compile(BLANK.sub(group, key.replace("?", r"\?"))), others) for table in tables.values() for key, others in table.items()]


@cache
def names() -> dict[str, list[str]]:
    words = tomllib.loads((HERE / "sentences" / "words.toml").read_text("utf-8"))
    things = [name for kind in ("raw", "food", "gear", "item", "building") for name in words[kind]]
    return {"foe": words["creature"], "aim": [*words["food"], *words["raw"], *["goal", "dot"] * 60], "need": words["stat"], "thing": things}


@cache
def recognise(fact: str) -> tuple[int, dict[str, str]]:
    """Returns the place of its wordings, which is negative if it has none, and what fills its blanks."""
    for i, (pattern, _) in enumerate(wordings()):
        if found := pattern.fullmatch(fact):
            return i, found.groupdict()
    return -1, {}


def reword(e: Example, dice: random.Random) -> Example:
    """Each kind of fact has one wording throughout the question, as it would from a template."""
    if dice.random() > REWORDED:
        return e
    renames, drops = dice.random() < RENAMED, dice.random() < DROPPED
    chosen: dict[int, str | None] = {}
    called: dict[str, str] = {}

    def name(kind: str, old: str) -> str:
        if not renames or kind not in names():
            return old
        if old not in called:
            called[old] = dice.choice(names()[kind])
        return called[old]

    def fact(text: str) -> str:
        i, blanks = recognise(text)
        if i >= 0 and i not in chosen:
            chosen[i] = None if dice.random() < KEPT else dice.choice(wordings()[i][1])
        wording = chosen.get(i)
        return BLANK.sub(lambda blank: name(blank[1], blanks.get(blank[1], "")), wording) if wording else text

    def label(text: str) -> str:
        verb, colon, target = text.partition(":")
        return (
            verb + colon + name("foe" if verb in ("hunt", "talk", "fight") else "thing", target).replace(" ", "_")
            if colon and verb != "explore"
            else text
        )

    return replace(
        e,
        instructions=fact(e.instructions),
        state=tuple(map(fact, e.state)),
        labels=tuple(map(label, e.labels)),
        facts=tuple(tuple(fact(text) for text in facts if not (drops and text in MINOR)) for facts in e.facts),
    )
