"""Trains the part of the bundled model that plays. It knows some English, since its words start from those of the reader's source."""

import re
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn.utils import parametrize
from transformers import AutoModel, AutoTokenizer

from . import fit, folder, rewording, rows, sequence
from .model import Network, Shape
from .reading import SOURCE

# So many of the source's commonest words are tokens, beside those of the wordings.
COMMON_WORDS, EMBEDDING = 2500, 48


class Meanings(nn.Module):
    """Adds a learned view of each token's vector in the source to its own. So a word that is never shown is read as its synonyms are."""

    def __init__(self, vectors: Tensor) -> None:
        super().__init__()
        self.vectors, self.view = vectors, nn.Linear(vectors.shape[1], EMBEDDING, bias=False)

    def forward(self, own: Tensor) -> Tensor:
        both: Tensor = own + self.view(self.vectors)
        return both


def build(files: list[Path], steps: int, checkpoint: Path, out: Path) -> None:
    torch.manual_seed(1)
    corpus = rows.read(files, side_every=12)
    trained, held = rows.split(corpus.examples, share=0.03)
    source = AutoTokenizer.from_pretrained(SOURCE)
    common = [word for word, _ in sorted(source.get_vocab().items(), key=lambda pair: pair[1]) if re.fullmatch("[a-z]{2,}", word)]
    worded = re.findall("[a-z]{2,}", " ".join(text for _, others in rewording.wordings() for text in others))
    tokenizer = sequence.train_tokenizer(trained, sorted({*common[:COMMON_WORDS], *worded}))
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
    fit.train(network, sequence.Encoder(tokenizer), trained, steps, rate=2e-3, seed=1, vary=rewording.reword, checkpoint=checkpoint)
    parametrize.remove_parametrizations(network.embed, "weight")
    folder.finish(folder.Model(network, tokenizer, corpus.seeds, dict(corpus.teachers)), trained, held, steps, out)
