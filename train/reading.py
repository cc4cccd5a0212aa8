"""Trains the reader of plain words on the examples that train/lessons writes, and saves it for Errant to embed."""

import json
import random
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from tokenizers import models
from torch import Tensor
from torch.nn import functional
from transformers import AutoModel, AutoTokenizer

from . import progress
from .reader import END, Reader, Shape

SOURCE = "sentence-transformers/all-MiniLM-L6-v2"
FORMAT, BATCH, SAVE_EVERY = 1, 64, 500
# What has been learned elsewhere changes more slowly than what is new.
OLD_RATE, NEW_RATE = 2e-4, 1e-3
# So often a word is hidden, and the target is spread over all others, so that the model neither leans on one word nor is too sure.
HIDDEN, SMOOTHING = 0.04, 0.002
# The names that BERT has for a layer's parts.
PARTS = {
    "query": "attention.self.query",
    "key": "attention.self.key",
    "value": "attention.self.value",
    "merge": "attention.output.dense",
    "mixed": "attention.output.LayerNorm",
    "widen": "intermediate.dense",
    "narrow": "output.dense",
    "thought": "output.LayerNorm",
}


class Vocabulary:
    """The source's English words and pieces. Their vectors have four bits a number, and are not trained."""

    def __init__(self, vocabulary: dict[str, int], vectors: Tensor) -> None:
        self.pieces = [p for p in sorted(vocabulary, key=vocabulary.__getitem__) if p.isascii() and not p.startswith("[unused")]
        vectors = vectors[[vocabulary[piece] for piece in self.pieces]]
        self.scale = (vectors.std(1) * 0.335).half().float()  # the step with the least error, for a normal distribution
        self.levels = (vectors / self.scale.unsqueeze(1) + 7.5).round().clamp(0, 15).to(torch.uint8)
        self.vectors = (self.levels - 7.5) * self.scale.unsqueeze(1)
        self.splitter = models.WordPiece({piece: i for i, piece in enumerate(self.pieces)}, unk_token="[UNK]")
        self.known: dict[str, list[int]] = {}

    def embed(self, words: list[str]) -> Tensor:
        """A word is the mean of its pieces."""
        for word in words:
            if word not in self.known:
                self.known[word] = [token.id for token in self.splitter.tokenize(word)]
        offsets = np.cumsum([0, *(len(self.known[word]) for word in words[:-1])])
        return functional.embedding_bag(
            torch.tensor([i for word in words for i in self.known[word]]), self.vectors, torch.from_numpy(offsets)
        )


@dataclass(frozen=True, slots=True)
class Lesson:
    text: str
    words: list[str]
    marks: list[int]
    # Each part is a symbol, or the places of a first word and of the one after the last.
    meaning: list[str | tuple[int, int]]


def read(path: Path) -> list[Lesson]:
    """A sentence is put between the two tokens that BERT expects, which moves its words on by one."""
    with path.open(encoding="utf-8") as lines:
        return [
            Lesson(
                row["text"],
                ["[CLS]", *(word["text"] for word in row["words"]), "[SEP]"],
                [0, *(word["marks"] for word in row["words"]), 0],
                [part.get("symbol") or (part.get("from", 0) + 1, part["to"] + 1) for part in row["meaning"]],
            )
            for row in map(json.loads, lines)
        ]


class Course:
    """A reader, with all that it takes to put lessons to it."""

    def __init__(self, lessons: list[Lesson]) -> None:
        self.symbols = ["end", "pointer", *sorted({part for lesson in lessons for part in lesson.meaning if isinstance(part, str)})]
        source = AutoModel.from_pretrained(SOURCE).state_dict()
        self.vocabulary = Vocabulary(AutoTokenizer.from_pretrained(SOURCE).get_vocab(), source["embeddings.word_embeddings.weight"])
        self.reader = Reader(Shape(len(self.symbols)))
        places = source["embeddings.position_embeddings.weight"][: self.reader.shape.words]
        self.inherited = {"place.weight": places + source["embeddings.token_type_embeddings.weight"][0]}
        for kind in ("weight", "bias"):
            self.inherited[f"norm.{kind}"] = source[f"embeddings.LayerNorm.{kind}"]
            for i in range(self.reader.shape.encoder.layers):
                self.inherited |= {
                    f"encoder.{i}.{ours}.{kind}": source[f"encoder.layer.{i}.{theirs}.{kind}"] for ours, theirs in PARTS.items()
                }
        self.reader.load_state_dict(self.inherited, strict=False)

    def put(self, lessons: list[Lesson], dice: random.Random | None = None) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """Returns the reader's two kinds of logit, each followed by the right answers. Those are negative where there is none."""
        length, steps = max(len(lesson.words) for lesson in lessons), 1 + max(len(lesson.meaning) for lesson in lessons)
        marks, joins, right = (
            np.zeros((len(lessons), length), np.int64),
            np.full((len(lessons), length), -1),
            np.full((len(lessons), steps), -1),
        )
        words: list[str] = []
        for row, lesson in enumerate(lessons):
            words += ["[MASK]" if dice and word.isalpha() and dice.random() < HIDDEN else word for word in lesson.words]
            words += ["[PAD]"] * (length - len(lesson.words))
            marks[row, : len(lesson.marks)], right[row, len(lesson.meaning)] = lesson.marks, END
            for step, part in enumerate(lesson.meaning):
                right[row, step] = self.symbols.index(part) if isinstance(part, str) else len(self.symbols) + part[0]
                if not isinstance(part, str):
                    joins[row, part[0] + 1 : part[1]], joins[row, part[1]] = 1, 0
        present = torch.arange(length) < torch.tensor([[len(lesson.words)] for lesson in lessons])
        written = functional.pad(torch.from_numpy(right), (1, -1)).clamp(min=END)
        choices, joined = self.reader(
            self.vocabulary.embed(words).view(len(lessons), length, -1), torch.from_numpy(marks), present, written
        )
        return choices, torch.from_numpy(right), joined, torch.from_numpy(joins)

    def loss(self, lessons: list[Lesson], dice: random.Random) -> Tensor:
        choices, right, joined, joins = self.put(lessons, dice)
        logs, asked = choices.log_softmax(-1)[right >= 0], joins >= 0
        spread = logs[:, : len(self.symbols)].mean(-1)
        wrong = -((1 - SMOOTHING) * logs.gather(1, right[right >= 0].unsqueeze(1)).squeeze(1) + SMOOTHING * spread).sum()
        return (wrong + functional.binary_cross_entropy_with_logits(joined[asked], joins[asked].float(), reduction="sum")) / len(lessons)

    @torch.no_grad()
    def accuracy(self, lessons: list[Lesson]) -> float:
        """The share that it reads exactly as they are labelled."""
        self.reader.eval()
        hits = 0
        for i in range(0, len(lessons), BATCH):
            choices, right, joined, joins = self.put(lessons[i : i + BATCH])
            hits += int((((choices.argmax(-1) == right) | (right < 0)).all(1) & (((joined > 0) == joins) | (joins < 0)).all(1)).sum())
        self.reader.train()
        return hits / len(lessons)


def batches(lessons: list[Lesson], dice: random.Random) -> Iterator[list[Lesson]]:
    """Yields each lesson once, among others of about its length."""
    for start in range(0, len(lessons), 50 * BATCH):
        pool = sorted(lessons[start : start + 50 * BATCH], key=lambda lesson: len(lesson.words) + len(lesson.meaning) / 4)
        starts = list(range(0, len(pool), BATCH))
        dice.shuffle(starts)
        yield from (pool[i : i + BATCH] for i in starts)


def train(course: Course, lessons: list[Lesson], validation: list[Lesson], checkpoint: Path) -> None:
    """Goes on from the checkpoint, if there is one."""
    reader, steps = course.reader, len(lessons) // BATCH
    groups = [[p for name, p in reader.named_parameters() if (name in course.inherited) == old] for old in (True, False)]
    optimiser = torch.optim.AdamW(
        [{"params": groups[0], "lr": OLD_RATE}, {"params": groups[1], "lr": NEW_RATE}], betas=(0.9, 0.98), fused=True
    )
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: max(min((step + 1) / (steps // 20 + 1), 1 - step / steps), 0))
    progress.restore(checkpoint, [reader, optimiser, schedule])
    began, done, total = time.monotonic(), schedule.last_epoch, 0.0
    for step, batch in enumerate(batches(lessons, random.Random(1)), 1):
        if step <= done:
            continue
        torch.manual_seed(step)
        with progress.fastest():
            loss = course.loss(batch, random.Random(step))
        optimiser.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(reader.parameters(), 1.0)
        optimiser.step()
        schedule.step()
        total += loss.item()
        if step % SAVE_EVERY == 0 or step == steps:
            progress.keep(checkpoint, [reader, optimiser, schedule])
            left, exact = (time.monotonic() - began) / (step - done) * (steps - step), course.accuracy(validation)
            print(
                f"step {step} of {steps}: loss {total / ((step - 1) % SAVE_EVERY + 1):.3f}, validation {exact:.1%}, {left:.0f} s to go",
                flush=True,
            )
            total = 0.0


@torch.no_grad()
def save(course: Course, lessons: list[Lesson], validation: list[Lesson], folder: Path) -> None:
    """Rounds the reader to the bits that are kept: eight for a layer's weights, and sixteen for all else."""
    vocabulary = course.vocabulary
    arrays: dict[str, Any] = {
        "words": (vocabulary.levels[:, ::2] | vocabulary.levels[:, 1::2] << 4).numpy(),
        "words.scale": vocabulary.scale.half().numpy(),
    }
    for name, weight in course.reader.state_dict().items():
        if weight.dim() == 2 and name.startswith(("encoder", "decoder")):
            scale = (weight.abs().amax(1, keepdim=True) / 127).half().float()
            levels = (weight / scale).round().clamp(-127, 127)
            arrays[name], arrays[name + ".scale"] = levels.to(torch.int8).numpy(), scale.squeeze(1).half().numpy()
            weight.copy_(levels * scale)
        else:
            arrays[name] = weight.half().numpy()
            weight.copy_(weight.half())
    folder.mkdir(parents=True, exist_ok=True)
    np.savez(folder / "weights.npz", **arrays)
    (folder / "pieces.txt").write_text("\n".join(vocabulary.pieces) + "\n", "utf-8", newline="\n")

    # A slip of the fingers is rare, and a name is marked as one, so the words that are left are the language of orders.
    counts = Counter(
        word for lesson in lessons for word, marks in zip(lesson.words, lesson.marks, strict=True) if word.isalpha() and not marks & 0xFF
    )
    slipless = [
        word
        for word, n in counts.most_common()
        if n >= len(lessons) // 10_000 and (word in vocabulary.pieces or not likely_slip(word, n, counts))
    ]
    (folder / "common.txt").write_text("\n".join(slipless) + "\n", "utf-8", newline="\n")

    exact = course.accuracy(validation)
    course.reader.eval()
    checks = []
    for lesson in validation[:: max(len(validation) // 12, 1)]:
        choices, right, _, _ = course.put([lesson])
        if (choices.argmax(-1) == right).all():
            words = [{"text": word, "marks": marks} for word, marks in zip(lesson.words[1:-1], lesson.marks[1:-1], strict=True)]
            checks.append({"words": words, "p": round(float(choices.log_softmax(-1).amax(-1).sum().exp()), 6)})
    about = {"format": FORMAT, "source": SOURCE, "shape": asdict(course.reader.shape), "symbols": course.symbols, "lessons": len(lessons)}
    (folder / "training.json").write_text(json.dumps({**about, "validation": round(exact, 4)}, indent=1) + "\n", "utf-8")
    (folder / "checks.json").write_text(json.dumps(checks) + "\n", "utf-8")
    print(f"{exact:.1%} of the validation is read exactly")


def likely_slip(word: str, count: int, counts: Counter[str]) -> bool:
    """Whether a far commoner word gives it by one letter left out, doubled or swapped."""
    edits = [word[:i] + word[i + 1 :] for i in range(len(word))] + [
        word[:i] + word[i + 1] + word[i] + word[i + 2 :] for i in range(len(word) - 1)
    ]
    edits += [word[:i] + letter + word[i:] for i in range(len(word) + 1) for letter in "abcdefghijklmnopqrstuvwxyz"]
    return any(counts[edit] > 50 * count for edit in edits)


def build(lessons_file: Path, validation_file: Path, checkpoint: Path, folder: Path) -> None:
    torch.manual_seed(1)
    lessons, validation = read(lessons_file), read(validation_file)
    course = Course(lessons)
    train(course, lessons, validation, checkpoint)
    save(course, lessons, validation, folder)
