"""The network. It has Laya's five inputs and its `logits`, and nothing else of its design.

Each token is read with the two before it and with the sum of its whole fact, which ties a number to what it counts in
any wording. An option is the sum of its own tokens and of the question's and the state's. Options then attend to each
other. No position enters, so the order of the options cannot matter.
"""

import math
from dataclasses import dataclass

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn import functional

from .rows import TYPES
from .sequence import MASK, SEP

WINDOW = 4
FACT_SHARE = 0.5
UNUSED = -10000.0


@dataclass(frozen=True)
class Shape:
    vocabulary: int
    embedding: int = 40
    features: int = 224
    width: int = 96
    hidden: int = 256
    heads: int = 4
    layers: int = 3
    # A network of format 1 reads a third token before, in place of the whole fact.
    facts: bool = False


class Layer(nn.Module):
    """A pre-norm transformer layer over the options."""

    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.heads, self.width = shape.heads, shape.width
        self.mix = nn.Sequential(nn.LayerNorm(shape.width), nn.Linear(shape.width, 3 * shape.width))
        self.merge = nn.Linear(shape.width, shape.width)
        self.think = nn.Sequential(
            nn.LayerNorm(shape.width), nn.Linear(shape.width, shape.hidden), nn.ReLU(), nn.Linear(shape.hidden, shape.width)
        )

    def forward(self, x: Tensor, absent: Tensor) -> Tensor:
        x = x + self.think(x)
        each = self.width // self.heads
        query, key, value = self.mix(x).unflatten(2, (3 * self.heads, each)).transpose(1, 2).split(self.heads, 1)
        weights = (query @ key.transpose(2, 3) / math.sqrt(each) + absent).softmax(-1)
        mixed: Tensor = x + self.merge((weights @ value).transpose(1, 2).flatten(2))
        return mixed


class Network(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape = shape
        self.embed = nn.Embedding(shape.vocabulary, shape.embedding)
        # A token's gate is how much of what came before it reaches those after.
        self.gate = nn.Embedding(shape.vocabulary, 1)
        self.gate.requires_grad_(not shape.facts)  # There the shut gates part the facts.
        self.read = nn.Linear(WINDOW * shape.embedding, shape.features)
        self.option = nn.Linear(shape.features, shape.width)
        self.shared = nn.Linear(shape.features, shape.width, bias=False)
        self.kind = nn.Embedding(len(TYPES), shape.width)
        self.layers = nn.ModuleList(Layer(shape) for _ in range(shape.layers))
        self.score = nn.Sequential(nn.LayerNorm(shape.width), nn.Linear(shape.width, shape.hidden), nn.ReLU(), nn.Linear(shape.hidden, 1))

    @torch.no_grad()
    def prepare(self, tokenizer: Tokenizer) -> None:
        """Starts near numbers with near embeddings, and the gates of punctuation shut."""
        self.embed.weight.normal_(0, 0.5)
        self.kind.weight.normal_(0, 0.1)
        self.read.bias.fill_(-0.1)
        self.shared.weight.mul_(0.3)
        pitch, phase = 3 * torch.randn(self.shape.embedding), math.tau * torch.rand(self.shape.embedding)
        for token, i in tokenizer.get_vocab().items():
            text = token.lstrip("Ġ")
            self.gate.weight[i] = -6.0 if text in (",", ";") else 6.0
            if text.isascii() and text.isdigit():
                self.embed.weight[i] = torch.cos(pitch * math.log1p(int(text)) / 2 + phase)

    def forward(self, ids: Tensor, attention_mask: Tensor, marker_pos: Tensor, marker_mask: Tensor, qtype: Tensor) -> Tensor:
        window = [self.embed(ids)]
        gate = self.gate(ids).sigmoid() * (ids > MASK).unsqueeze(-1)
        for _ in range(WINDOW - 1 - self.shape.facts):
            window.append(functional.pad(window[-1], (0, 0, 1, -1)) * gate)
        if self.shape.facts:
            fact = (gate < 0.5).cumsum(1)
            window.append((fact == fact.transpose(1, 2)).float() @ (window[0] * attention_mask.unsqueeze(-1)) * FACT_SHARE)
        tokens = self.read(torch.cat(window, -1)).relu()

        # The options lie between the first two separators, each from its mask on.
        span = (ids == MASK).cumsum(1) * ((ids == SEP).cumsum(1) == 1)
        own = span.unsqueeze(1) == span.gather(1, marker_pos).unsqueeze(2)
        common = ((span == 0) * attention_mask).unsqueeze(1)
        x = self.option(own.float() @ tokens) + self.shared(common.float() @ tokens) + self.kind(qtype).unsqueeze(1)
        absent = torch.where(marker_mask, 0.0, UNUSED)[:, None, None, :]
        for layer in self.layers:
            x = layer(x, absent)
        return torch.where(marker_mask, self.score(x).squeeze(-1), UNUSED)
