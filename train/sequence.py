"""Text to tensors: a byte-level BPE tokenizer, and Laya's token sequence."""

import hashlib
import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
import torch
from tokenizers import Tokenizer, decoders, models, normalizers, pre_tokenizers, trainers

from .rows import TYPES, Example

SPECIALS = {"pad_token": "[PAD]", "cls_token": "[CLS]", "sep_token": "[SEP]", "mask_token": "[MASK]"}
PAD, CLS, SEP, MASK = range(len(SPECIALS))
MAX_LEN, HEAD_MAX_LEN, OPTION_TOKENS = 512, 384, 96
INPUTS = ("input_ids", "attention_mask", "marker_pos", "marker_mask", "qtype")
# Errant rounds a number to two figures, so these are all that there are below 10,000.
NUMBERS = [*range(100), *range(100, 1000, 10), *range(1000, 10000, 100)]
VOCABULARY = 1400
# So often, a made-up fact joins an option or a state, so that words the model has not met do little harm.
NOISE = 0.1


def train_tokenizer(examples: list[Example], words: Sequence[str] = ()) -> Tokenizer:
    """Any words that are given become tokens too."""
    texts: Counter[str] = Counter({f" {n}": 1000 for n in NUMBERS}) + Counter({f" {word}": 20 for word in words})
    for e in examples[:: max(len(examples) // 50_000, 1)]:
        texts.update([header(e), *e.state, *(" " + text for text in chain(e.state, e.labels, *e.facts))])
    tokenizer = Tokenizer(models.BPE())
    tokenizer.normalizer = normalizers.NFC()
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.decoder = decoders.ByteLevel()
    trainer = trainers.BpeTrainer(
        vocab_size=VOCABULARY + 2 * len(words),
        min_frequency=2,
        special_tokens=list(SPECIALS.values()),
        initial_alphabet=pre_tokenizers.ByteLevel.alphabet(),
        show_progress=False,
    )
    tokenizer.train_from_iterator(texts.elements(), trainer)
    return tokenizer


def digest(tokenizer: Tokenizer) -> str:
    """Names a vocabulary. A graph carries it, so that Errant can refuse another model's tokenizer."""
    vocabulary = tokenizer.get_vocab()
    return hashlib.sha256("".join(token + "\n" for token in sorted(vocabulary, key=vocabulary.__getitem__)).encode()).hexdigest()


def header(e: Example) -> str:
    return f"{TYPES[e.qtype]} question: {e.instructions}"


@dataclass
class Batch:
    inputs: tuple[torch.Tensor, ...]
    gold: torch.Tensor
    regret: torch.Tensor


class Encoder:
    """Builds sequences from the tokens of each fact, which it remembers."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        self.tokenizer = tokenizer
        self.size: int = tokenizer.get_vocab_size()
        self.known: dict[str, list[int]] = {}

    def tokens(self, text: str) -> list[int]:
        if text not in self.known:
            self.known[text] = self.tokenizer.encode(text.replace("[MASK]", " "), add_special_tokens=False).ids
        return self.known[text]

    def join(self, facts: tuple[str, ...], lead: str, separator: str, dice: random.Random | None) -> list[int]:
        order = list(facts)
        if dice:
            dice.shuffle(order)
        ids: list[int] = []
        for i, fact in enumerate(order):
            ids += self.tokens(separator) + self.tokens(" " + fact) if i else self.tokens(lead + fact)
        if dice and ids and dice.random() < NOISE:
            ids += self.tokens(separator) + [dice.randrange(MASK + 1, self.size) for _ in range(dice.randint(1, 3))]
        return ids

    def sequence(self, e: Example, order: list[int], dice: random.Random | None) -> tuple[list[int], list[int]]:
        spans = []
        for i in order:
            text = self.tokens(" " + e.labels[i])
            if e.facts[i]:
                text = text + self.tokens(":") + self.join(e.facts[i], " ", ",", dice)
            spans.append([MASK, *text[:OPTION_TOKENS]])
        if HEAD_MAX_LEN - sum(map(len, spans)) < 16:
            spans = [span[: max(4, (HEAD_MAX_LEN - 16) // len(spans))] for span in spans]
        ids, markers = [CLS, *self.tokens(header(e))[: max(8, HEAD_MAX_LEN - sum(map(len, spans)))], SEP], []
        for span in spans:
            markers.append(len(ids))
            ids += span
        state = self.join(e.state, "", ";", dice)
        return [*ids, SEP, *state[: max(0, MAX_LEN - len(ids) - 2)], SEP], markers

    def batch(self, examples: list[Example], dice: random.Random | None = None) -> Batch:
        """With dice, the options of a choice and the facts of each text come in a fresh order."""
        orders = [list(range(len(e.labels))) for e in examples]
        for e, order in zip(examples, orders, strict=True):
            if dice and TYPES[e.qtype] == "choice":
                dice.shuffle(order)
        built = [self.sequence(e, order, dice) for e, order in zip(examples, orders, strict=True)]
        ids = np.full((len(examples), max(len(sequence) for sequence, _ in built)), PAD, np.int64)
        markers = np.zeros((len(examples), max(map(len, orders))), np.int64)
        gold, regret = np.zeros(markers.shape, np.float32), np.zeros(markers.shape, np.float32)
        for row, (e, order, (sequence, places)) in enumerate(zip(examples, orders, built, strict=True)):
            ids[row, : len(sequence)], markers[row, : len(order)] = sequence, places
            gold[row, : len(order)], regret[row, : len(order)] = [e.gold[i] for i in order], [e.regret[i] for i in order]
        inputs = (ids, (ids != PAD).astype(np.int64), markers, markers > 0, np.array([e.qtype for e in examples], np.int64))
        return Batch(tuple(map(torch.from_numpy, inputs)), torch.from_numpy(gold), torch.from_numpy(regret))
