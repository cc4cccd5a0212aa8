"""Trains a network, fits its temperatures and measures it."""

import random
import time
from collections import Counter, deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor

from . import progress
from .model import Network
from .rows import TYPES, Example
from .sequence import Encoder

BATCH = 128
# The loss adds this much of the expected regret, so that a fatal mistake outweighs a slow one.
REGRET = 0.3
# Errant clamps a temperature to this range, as Laya does.
COLDEST, HOTTEST = 0.5, 5.0


def batches(examples: list[Example], dice: random.Random) -> Iterator[list[Example]]:
    """Yields batches for ever. Each holds questions of about one length, so that little of it is padding."""
    sized = [(len(e.state) + sum(1 + len(facts) for facts in e.facts), e) for e in examples]
    while True:
        dice.shuffle(sized)
        pools = (sorted(sized[i : i + 32 * BATCH], key=lambda pair: pair[0]) for i in range(0, len(sized), 32 * BATCH))
        ordered = [e for pool in pools for _, e in pool]
        epoch = [ordered[i : i + BATCH] for i in range(0, len(ordered), BATCH)]
        dice.shuffle(epoch)
        yield from epoch


def train(
    network: Network,
    encoder: Encoder,
    examples: list[Example],
    steps: int,
    rate: float,
    seed: int,
    vary: Callable[[Example, random.Random], Example] = lambda e, _: e,
    checkpoint: Path | None = None,
) -> None:
    """Vary may change each example before it is shown. Training goes on from the checkpoint, if there is one."""
    dice, warm = random.Random(seed), max(steps // 25, 1)
    optimiser = torch.optim.AdamW(network.parameters(), rate, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min((step + 1) / warm, 1 - step / steps))
    progress.restore(checkpoint, [network, optimiser, schedule])
    done = schedule.last_epoch
    began = told = time.monotonic()
    losses: deque[float] = deque(maxlen=200)
    for step, chosen in zip(range(1, steps + 1), batches(examples, dice), strict=False):
        if step <= done:
            continue
        own = random.Random(seed * steps + step)
        batch = encoder.batch([vary(e, own) for e in chosen], own)
        with progress.fastest():
            logs = network(*batch.inputs).float().log_softmax(-1)
        loss = (REGRET * logs.exp() * batch.regret - batch.gold * logs).sum(-1).mean()
        optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
        if (now := time.monotonic()) - told > 30 or step == steps:
            progress.keep(checkpoint, [network, optimiser, schedule])
            left = (now - began) / (step - done) * (steps - step)
            print(f"step {step} of {steps}: loss {sum(losses) / len(losses):.3f}, {left:.0f} s to go", flush=True)
            told = now


@torch.no_grad()
def logits(network: Network, encoder: Encoder, examples: list[Example]) -> tuple[Tensor, Tensor]:
    """Returns the logits and the gold, padded to one width."""
    width = max(len(e.labels) for e in examples)
    answers, golds = torch.full((len(examples), width), -10000.0), torch.zeros(len(examples), width)
    for i in range(0, len(examples), BATCH):
        batch = encoder.batch(examples[i : i + BATCH])
        answers[i : i + BATCH, : batch.gold.shape[1]] = network(*batch.inputs)
        golds[i : i + BATCH, : batch.gold.shape[1]] = batch.gold
    return answers, golds


def temperatures(answers: Tensor, golds: Tensor, examples: list[Example]) -> list[float]:
    """Finds, for each type of question, the temperature with the least cross-entropy."""
    tried = [round(COLDEST * (HOTTEST / COLDEST) ** (i / 60), 3) for i in range(61)]
    found = []
    for qtype in range(len(TYPES)):
        rows = [i for i, e in enumerate(examples) if e.qtype == qtype]
        own, gold = answers[rows], golds[rows]
        losses = [-(gold * (own / t).log_softmax(-1)).sum().item() for t in tried]
        found.append(tried[losses.index(min(losses))] if rows else 1.0)
    return found


@dataclass(frozen=True)
class Accuracy:
    """How often an answer is the teacher's, or ties with it."""

    group: str
    rows: int
    model: float
    majority: float
    chance: float


def accuracies(answers: Tensor, trained: list[Example], held: list[Example]) -> list[Accuracy]:
    """The majority baseline takes, of the labels on offer, the one that was most often right in training."""
    wins = Counter((e.group, e.labels[e.gold.index(max(e.gold))]) for e in trained)
    hits: dict[str, list[tuple[float, float, float]]] = {}
    for e, choice in zip(held, answers.argmax(-1).tolist(), strict=True):
        right = [p >= max(e.gold) - 1e-6 for p in e.gold]
        counts = [wins[e.group, label] for label in e.labels]
        hits.setdefault(e.group, []).append((right[choice], right[counts.index(max(counts))], sum(right) / len(right)))
    return [
        Accuracy(group, len(rows), *(round(sum(column) / len(rows), 4) for column in zip(*rows, strict=True)))
        for group, rows in sorted(hits.items())
    ]
