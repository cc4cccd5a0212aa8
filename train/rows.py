"""Reads the JSON Lines that `errant export` writes."""

import codecs
import json
import math
import sys
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

TYPES = ("choice", "score", "noul")
NOUL_DEFAULTS = ("no, the statement does not hold", "yes, the statement holds")


class Problem(Exception):
    """A fault in what the user gave. Its text names the cause and the fix."""


@dataclass(frozen=True, slots=True)
class Example:
    """One question of a row. Its state and its descriptions are split into facts, which may come in any order."""

    episode: str
    group: str
    teacher: str
    qtype: int
    instructions: str
    state: tuple[str, ...]
    labels: tuple[str, ...]
    facts: tuple[tuple[str, ...], ...]
    gold: tuple[float, ...]
    regret: tuple[float, ...]


@dataclass
class Corpus:
    examples: list[Example] = field(default_factory=list)
    seeds: dict[str, set[int]] = field(default_factory=dict)
    teachers: Counter[str] = field(default_factory=Counter)


def pieces(text: Any, separator: str) -> tuple[str, ...]:
    if text is None or text == "":
        return ()
    if not isinstance(text, str):
        return (json.dumps(text, ensure_ascii=False),)
    return tuple(sys.intern(piece) for piece in text.split(separator))


def example(row: dict[str, Any], name: str, episode: str) -> Example:
    question, gold = row["questions"][name], row["gold"][name]
    kind, criteria = question["type"], question.get("criteria") or {}
    if kind not in TYPES:
        raise ValueError(f"the type of {name!r} is {kind!r}, and not one of {', '.join(TYPES)}")
    if kind == "score":
        keys = [str(level) for level in range(len(criteria))]
        labels, texts = [f"level {key}" for key in keys], list(criteria)
    elif kind == "noul":
        labels = keys = ["false", "true"]
        texts = [criteria.get(key) or default for key, default in zip(keys, NOUL_DEFAULTS, strict=True)]
    else:
        labels = keys = list(criteria)
        texts = list(criteria.values())
    weights = [float(gold["probabilities"].get(key, 0)) for key in keys]
    regret = tuple(float(gold.get("regret", {}).get(key, 0)) for key in keys)
    total = sum(weights)
    if not (total > 0 and min(weights) >= 0 and math.isfinite(total + sum(regret))):
        raise ValueError(f"the gold of {name!r} gives none of its options a probability")
    group = " ".join(str(part) for part in (row.get("game"), row.get("slot"), name) if part)
    return Example(
        episode=episode,
        group=sys.intern(group),
        teacher=sys.intern(str(row.get("teacher", "unknown"))),
        qtype=TYPES.index(kind),
        instructions=sys.intern(str(question.get("instructions") or "")),
        state=pieces(row["state"], "; "),
        labels=tuple(map(sys.intern, labels)),
        facts=tuple(pieces(text, ", ") for text in texts),
        gold=tuple(weight / total for weight in weights),
        regret=regret,
    )


def lines(path: Path) -> Iterator[tuple[int, str]]:
    """Yields the lines that are not blank. PowerShell's `>` writes UTF-16."""
    try:
        with path.open("rb") as raw:
            wide = raw.read(2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
        with path.open(encoding="utf-16" if wide else "utf-8-sig") as text:
            yield from ((number, line) for number, line in enumerate(text, 1) if line.strip())
    except OSError as error:
        raise Problem(f"cannot read {path}: {error.strerror}; give a file that errant export wrote") from error
    except UnicodeError as error:
        raise Problem(f"{path} is not Unicode text; save it as UTF-8") from error


def read(paths: list[Path], side_every: int, corpus: Corpus | None = None) -> Corpus:
    """Keeps every choice, and the side questions, which are far easier, of one row in `side_every`. It adds to a corpus that is given."""
    corpus = corpus or Corpus()
    for path in paths:
        for number, line in lines(path):
            try:
                row = json.loads(line)
                episode = sys.intern(str(row.get("episode", f"{path.name}:{number}")))
                for name in row["gold"]:
                    if row["questions"][name]["type"] == "choice" or (number - 1) % side_every == 0:
                        corpus.examples.append(example(row, name, episode))
                if "game" in row and "seed" in row:
                    corpus.seeds.setdefault(str(row["game"]), set()).add(int(row["seed"]))
                corpus.teachers[str(row.get("teacher", "unknown"))] += 1
            except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
                cause = f"it has no {error}" if isinstance(error, KeyError) else str(error)
                raise Problem(f"{path}, line {number}: {cause}; mend or remove that line") from error
    corpus.examples = [e for e in corpus.examples if len(e.labels) > 1]
    if len(corpus.examples) < 2:
        raise Problem("there are no rows with a choice in them; write some with errant export")
    return corpus


def split(examples: list[Example], share: float) -> tuple[list[Example], list[Example]]:
    """Holds out whole episodes, since the rows of one are much alike, and never over half of a game's rows."""
    by_game: dict[str, Counter[str]] = {}
    for e in examples:
        by_game.setdefault(e.group.split()[0], Counter())[e.episode] += 1
    held: set[str] = set()
    for rows in by_game.values():
        wanted, room = math.ceil(share * len(rows)), rows.total() / 2
        for episode in sorted(rows, key=lambda name: (zlib.crc32(name.encode()), name)):
            if wanted > 0 and rows[episode] <= room:
                held.add(episode)
                wanted, room = wanted - 1, room - rows[episode]
    if not held:
        raise Problem("the rows are all of one episode, so none can be held out; export a longer run, or more seeds")
    return [e for e in examples if e.episode not in held], [e for e in examples if e.episode in held]
