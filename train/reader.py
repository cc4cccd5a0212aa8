"""The network that reads an owner's plain words. internal/provider/local/reader runs the same in Go.

An encoder, which starts as the lower layers of all-MiniLM-L6-v2, reads one vector for each word and the marks that code
has put on it. A small decoder then writes the orders: at each step a symbol, or a pointer to the first word of a name
or a count. Whether a word goes on with the one before it is a guess of the encoder's alone.
"""

import math
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

# The first two symbols, of which the first also begins a reading.
END, POINTER = 0, 1
DROPOUT = 0.1


@dataclass(frozen=True)
class Stack:
    layers: int
    width: int
    hidden: int
    heads: int


@dataclass(frozen=True)
class Shape:
    symbols: int
    encoder: Stack = Stack(4, 384, 1536, 12)
    decoder: Stack = Stack(2, 256, 768, 8)
    marks: int = 16
    words: int = 122
    steps: int = 48


class Layer(nn.Module):
    """One of BERT's. It may also attend to a memory, which comes before its own inputs."""

    def __init__(self, stack: Stack) -> None:
        super().__init__()
        self.heads = stack.heads
        self.query, self.key, self.value, self.merge = (nn.Linear(stack.width, stack.width) for _ in range(4))
        self.widen, self.narrow = nn.Linear(stack.width, stack.hidden), nn.Linear(stack.hidden, stack.width)
        self.mixed, self.thought = nn.LayerNorm(stack.width), nn.LayerNorm(stack.width)

    def forward(self, x: Tensor, sees: Tensor, memory: Tensor | None = None) -> Tensor:
        source = x if memory is None else torch.cat([memory, x], 1)
        query, key, value = (
            t.unflatten(2, (self.heads, -1)).transpose(1, 2) for t in (self.query(x), self.key(source), self.value(source))
        )
        weights = (query @ key.transpose(2, 3) / math.sqrt(query.shape[-1])).masked_fill(~sees.unsqueeze(1), -1e4).softmax(-1)
        x = self.mixed(x + functional.dropout(self.merge((weights @ value).transpose(1, 2).flatten(2)), DROPOUT, self.training))
        out: Tensor = self.thought(x + functional.dropout(self.narrow(functional.gelu(self.widen(x))), DROPOUT, self.training))
        return out


class Reader(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.shape = shape
        wide, narrow = shape.encoder.width, shape.decoder.width
        self.place, self.mark, self.norm = nn.Embedding(shape.words, wide), nn.Embedding(shape.marks, wide), nn.LayerNorm(wide)
        self.encoder = nn.ModuleList(Layer(shape.encoder) for _ in range(shape.encoder.layers))
        self.joins, self.bridge, self.bridged = nn.Linear(wide, 1), nn.Linear(wide, narrow), nn.LayerNorm(narrow)
        self.symbol, self.step, self.begun = nn.Embedding(shape.symbols, narrow), nn.Embedding(shape.steps, narrow), nn.LayerNorm(narrow)
        self.decoder = nn.ModuleList(Layer(shape.decoder) for _ in range(shape.decoder.layers))
        self.choose, self.aim = nn.Linear(narrow, shape.symbols), nn.Linear(narrow, narrow)
        nn.init.normal_(self.mark.weight, 0, 0.02)
        nn.init.normal_(self.step.weight, 0, 0.5)

    def forward(self, vectors: Tensor, marks: Tensor, present: Tensor, written: Tensor) -> tuple[Tensor, Tensor]:
        """Returns the logits of what follows each step, and of each word's going on with the one before.

        A step is the number of a symbol, or else the count of symbols and the place of a word.
        """
        bits = (marks.unsqueeze(-1) >> torch.arange(self.shape.marks) & 1).float()
        x = self.norm(vectors + self.place.weight[: vectors.shape[1]] + bits @ self.mark.weight)
        for layer in self.encoder:
            x = layer(x, present.unsqueeze(1))
        memory = self.bridged(self.bridge(x).float())

        points, steps = written >= self.shape.symbols, written.shape[1]
        pointed = memory.gather(1, (written - self.shape.symbols).clamp(min=0).unsqueeze(-1).expand(-1, -1, memory.shape[2]))
        y = self.begun(self.symbol(written.masked_fill(points, POINTER)) + pointed * points.unsqueeze(-1) + self.step.weight[:steps])
        earlier = torch.ones(steps, steps, dtype=torch.bool).tril().expand(len(y), -1, -1)
        sees = torch.cat([present.unsqueeze(1).expand(-1, steps, -1), earlier], 2)
        for layer in self.decoder:
            y = layer(y, sees, memory)
        aims = (self.aim(y) @ memory.transpose(1, 2) / math.sqrt(memory.shape[2])).masked_fill(~present.unsqueeze(1), -1e4)
        return torch.cat([self.choose(y), aims], 2).float(), self.joins(x).squeeze(-1).float()
