"""Writes a model folder for `local:DIR`, and reads one back to go on training."""

import contextlib
import io
import json
import logging
import shutil
import tempfile
import warnings
import zipfile
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxruntime
import torch
from tokenizers import Tokenizer

from . import fit, sequence
from .model import Network, Shape
from .rows import TYPES, Example, Problem
from .sequence import INPUTS, Encoder

BUNDLED = Path(__file__).parent.parent / "internal" / "provider" / "local" / "bundled"
GRAPH, CONFIG, WEIGHTS, TRAINING = "laya.onnx", "laya_config.json", "weights.npz", "training.json"
TOKENIZER, TOKENIZER_CONFIG = "tokenizer/tokenizer.json", "tokenizer/tokenizer_config.json"
FORMAT = 2
# The most by which a logit from ONNX Runtime may differ from PyTorch's.
TOLERANCE = 2e-3


@dataclass
class Model:
    network: Network
    tokenizer: Tokenizer
    seeds: dict[str, set[int]]
    teachers: dict[str, int]


def load(folder: Path) -> Model:
    path = folder / TRAINING
    try:
        about = json.loads(path.read_text("utf-8-sig"))
        if about["format"] > FORMAT:
            raise Problem(f"{path} was written by a newer Errant (format {about['format']}); upgrade")
        network = Network(Shape(**about["shape"]))
        seeds = {game: {seed for low, high in runs for seed in range(low, high + 1)} for game, runs in about["seeds"].items()}
        teachers = dict(about["teachers"])
        path = folder / WEIGHTS
        with np.load(path) as weights:
            network.load_state_dict({name: torch.from_numpy(weights[name]).float() for name in weights.files})
        path = folder / TOKENIZER
        text = path.read_text("utf-8-sig")
        if len(json.loads(text)["model"]["vocab"]) != network.shape.vocabulary:
            raise ValueError("it is another model's")
        return Model(network, Tokenizer.from_str(text), seeds, teachers)
    except (OSError, ValueError, KeyError, TypeError, RuntimeError, EOFError, zipfile.BadZipFile) as error:
        raise Problem(f"cannot go on from {path}: {error}; --from takes `bundled`, or a folder that this program wrote") from error


def runs(seeds: set[int]) -> list[list[int]]:
    found: list[list[int]] = []
    for seed in sorted(seeds):
        if found and found[-1][1] == seed - 1:
            found[-1][1] = seed
        else:
            found.append([seed, seed])
    return found


def export(model: Model, path: Path) -> None:
    # No two sizes are equal and none is 1, so that the exporter fixes none of them.
    ids = torch.full((2, 17), sequence.MASK + 1)
    markers = torch.tensor([[3, 5, 7], [3, 5, 7]])
    dummy = (ids, torch.ones_like(ids), markers, markers > 0, torch.zeros(2, dtype=torch.int64))
    rows, tokens, options = (torch.export.Dim(name) for name in ("rows", "tokens", "options"))
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    with warnings.catch_warnings(), contextlib.redirect_stdout(io.StringIO()):
        warnings.simplefilter("ignore")
        program = torch.onnx.export(
            model.network.eval(),
            dummy,
            input_names=INPUTS,
            output_names=["logits"],
            dynamic_shapes=[*[{0: rows, 1: tokens}] * 2, *[{0: rows, 1: options}] * 2, {0: rows}],
            opset_version=18,
            dynamo=True,
            verbose=False,
        )
    assert program is not None
    graph = program.model_proto
    # The exporter notes the source file of each step, which would tell where the model was built.
    parts: list[Any] = [graph, graph.graph, *graph.graph.node, *graph.graph.value_info, *graph.graph.input, *graph.graph.output]
    for part in parts:
        del part.metadata_props[:]
    onnx.helper.set_model_props(graph, {"tokenizer_digest": sequence.digest(model.tokenizer)})
    onnx.save(graph, path)


@torch.no_grad()
def parity(model: Model, path: Path, examples: list[Example]) -> float:
    """Returns the largest difference between the graph's logits and the network's, over batches of several shapes."""
    session = onnxruntime.InferenceSession(path, providers=["CPUExecutionProvider"])
    encoder, sample, worst = Encoder(model.tokenizer), examples[:: max(len(examples) // 200, 1)], 0.0
    for chosen in (sample[:1], sample[-1:], sample[-3:], sample):
        inputs = encoder.batch(chosen).inputs
        (got,) = session.run(["logits"], {name: tensor.numpy() for name, tensor in zip(INPUTS, inputs, strict=True)})
        worst = max(worst, float(np.abs(got - model.network(*inputs).numpy()).max()))
    if not worst <= TOLERANCE:
        raise Problem(f"ONNX Runtime and PyTorch disagree by {worst:.2g}; install the versions in train/requirements.txt")
    return worst


def save(model: Model, folder: Path, temperatures: list[float], held: list[Example], about: dict[str, Any]) -> float:
    """Returns the parity. The weights must already fit 16 bits, which is how they are kept for going on."""

    def write(name: str, value: Any) -> None:
        (folder / name).write_text(json.dumps(value, indent=1) + "\n", "utf-8")

    (folder / TOKENIZER).parent.mkdir(parents=True, exist_ok=True)
    export(model, folder / GRAPH)
    difference = parity(model, folder / GRAPH, held)
    model.tokenizer.save(str(folder / TOKENIZER), pretty=False)
    write(TOKENIZER_CONFIG, {"tokenizer_class": "PreTrainedTokenizerFast", **sequence.SPECIALS})
    lengths = {"max_len": sequence.MAX_LEN, "head_max_len": sequence.HEAD_MAX_LEN, "option_max_len": sequence.OPTION_TOKENS}
    write(CONFIG, {**lengths, "temperature": temperatures})
    weights: dict[str, Any] = {name: tensor.half().numpy() for name, tensor in model.network.state_dict().items()}
    np.savez(folder / WEIGHTS, **weights)
    seeds = {game: runs(own) for game, own in sorted(model.seeds.items())}
    write(
        TRAINING,
        {
            "format": FORMAT if model.network.shape.facts else 1,
            "shape": asdict(model.network.shape),
            "seeds": seeds,
            "teachers": model.teachers,
            **about,
        },
    )
    return difference


def finish(model: Model, trained: list[Example], held: list[Example], steps: int, out: Path) -> None:
    """Measures a model that has been trained, writes its folder, and prints how it did."""
    encoder = Encoder(model.tokenizer)
    model.network.half().float()

    answers, golds = fit.logits(model.network, encoder, held)
    temperatures, accuracies = fit.temperatures(answers, golds, held), fit.accuracies(answers, trained, held)
    about = {"steps": steps, "questions": len(trained), "held_out": [asdict(a) for a in accuracies]}
    with tempfile.TemporaryDirectory() as draft:  # A model in DIR stays whole until the new one has passed its check.
        difference = save(model, Path(draft), temperatures, held, about)
        shutil.copytree(draft, out, dirs_exist_ok=True, copy_function=shutil.copyfile)

    print(f"\n{'held out':<28}{'questions':>10}{'accuracy':>10}{'majority':>10}{'chance':>10}")
    for a in accuracies:
        print(f"{ascii(a.group)[1:-1]:<28}{a.rows:>10}{a.model:>10.1%}{a.majority:>10.1%}{a.chance:>10.1%}")
    print("\ntemperatures:", ", ".join(f"{name} {t}" for name, t in zip(TYPES, temperatures, strict=True)))
    print(f"ONNX Runtime and PyTorch differ by at most {difference:.1e}")
