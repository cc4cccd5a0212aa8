"""Trains the part of the bundled model that plays. It knows some English, since its words start from those of the reader's source."""

import random
import re
from collections.abc import Callable
from pathlib import Path

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn
from torch.nn.utils import parametrize
from transformers import AutoModel, AutoTokenizer

from . import fit, folder, rewording, rows, sequence
from .model import Network, Shape
from .reading import SOURCE

# So many of the source's commonest words are tokens, beside those of the wordings.
COMMON_WORDS, EMBEDDING = 2500, 48
# These are the steps before the model has played, and after. Each row of its own play is then shown so many times as often as another.
STEPS, LATER_STEPS, OWN_WEIGHT = 12_000, 6_000, 2


class Meanings(nn.Module):
    """Adds a learned view of each token's vector in the source to its own. So a word that is never shown is read as its synonyms are."""

    def __init__(self, vectors: Tensor) -> None:
        super().__init__()
        self.vectors, self.view = vectors, nn.Linear(vectors.shape[1], EMBEDDING, bias=False)

    def forward(self, own: Tensor) -> Tensor:
        both: Tensor = own + self.view(self.vectors)
        return both


def start(examples: list[rows.Example]) -> tuple[Network, Tokenizer]:
    """Makes a network whose words are the source's."""
    source = AutoTokenizer.from_pretrained(SOURCE)
    common = [word for word, _ in sorted(source.get_vocab().items(), key=lambda pair: pair[1]) if re.fullmatch("[a-z]{2,}", word)]
    worded = re.findall("[a-z]{2,}", " ".join(text for others in rewording.wordings().values() for text in others))
    tokenizer = sequence.train_tokenizer(examples, sorted({*common[:COMMON_WORDS], *worded}))
    network = Network(Shape(tokenizer.get_vocab_size(), EMBEDDING, facts=True))
    network.prepare(tokenizer)

    table = AutoModel.from_pretrained(SOURCE).embeddings.word_embeddings.weight.detach()
    vectors = torch.zeros(network.shape.vocabulary, table.shape[1])
    with torch.no_grad():
        for token, i in tokenizer.get_vocab().items():
            if re.fullmatch("Ġ?[A-Za-z]+", token):
                vectors[i] = table[source.encode(token.lstrip("Ġ"), add_special_tokens=False)].mean(0) - table.mean(0)
                network.embed.weight[i] = 0
    parametrize.register_parametrization(network.embed, "weight", Meanings(nn.functional.normalize(vectors) * 8))
    return network, tokenizer


def settled(network: Network) -> Network:
    """Returns a copy whose words no longer need the source."""
    copy = Network(network.shape)
    copy.load_state_dict(
        {name: t for name, t in network.state_dict().items() if "embed" not in name} | {"embed.weight": network.embed.weight}
    )
    return copy


def build(files: list[Path], foreign: list[Path], play: Callable[[Path], list[Path]], work: Path, out: Path) -> None:
    """The goals in the foreign files are always disguised. Play writes the rows of games that the model in a folder plays."""
    torch.manual_seed(1)
    corpus, dice = rows.read(files, side_every=12), random.Random(1)
    known = len(corpus.examples)
    rows.read(foreign, side_every=12, corpus=corpus)
    corpus.examples[known:] = [rewording.disguise(e, dice) if "planner" in e.group else e for e in corpus.examples[known:]]
    trained, held = rows.split(corpus.examples, share=0.03)
    network, tokenizer = start(trained)
    encoder, pupil = sequence.Encoder(tokenizer), work / "pupil"

    fit.train(network, encoder, trained, STEPS, rate=2e-3, seed=1, vary=rewording.vary, checkpoint=work / "first.pt")
    if not pupil.exists():
        folder.finish(folder.Model(settled(network), tokenizer, corpus.seeds, dict(corpus.teachers)), trained, held, STEPS, pupil)
    known = len(corpus.examples)
    own = rows.read(play(pupil), side_every=12, corpus=corpus).examples[known:]
    fit.train(
        network, encoder, trained + own * OWN_WEIGHT, LATER_STEPS, rate=8e-4, seed=2, vary=rewording.vary, checkpoint=work / "later.pt"
    )
    folder.finish(
        folder.Model(settled(network), tokenizer, corpus.seeds, dict(corpus.teachers)), trained + own, held, STEPS + LATER_STEPS, out
    )
