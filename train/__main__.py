"""Turns rows from `errant export` into a folder for `errant play --reflex local:DIR`."""

import argparse
import os
import sys
import tempfile
from collections import Counter
from pathlib import Path

os.environ["ORT_DISABLE_TELEMETRY"] = "1"

try:
    import torch

    from . import fit, folder, rows, sequence
    from .model import Network, Shape
except ModuleNotFoundError as missing:
    sys.exit(f"train: {missing}; run: pip install -r {Path(__file__).with_name('requirements.txt')}")

EPOCHS, FEWEST_STEPS, MOST_STEPS = 8, 600, 20_000


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("give a whole number above zero")
    return int(text)


def parse(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m train", description=__doc__)
    parser.add_argument("rows", nargs="+", type=Path, help="files that errant export wrote")
    parser.add_argument("--out", required=True, type=Path, metavar="DIR", help="the folder to write")
    parser.add_argument("--from", dest="start", metavar="DIR", help="go on from `bundled` or from a folder (default: from scratch)")
    parser.add_argument(
        "--steps",
        type=positive,
        help=f"updates of {fit.BATCH} rows (default: {EPOCHS} passes, within {FEWEST_STEPS} to {MOST_STEPS})",
    )
    parser.add_argument("--seed", type=int, default=1, help="of the first weights and the shuffling (default: 1)")
    parser.add_argument("--replace", action="store_true", help="write over a model that is in DIR")
    parsed = parser.parse_args(arguments)
    if not 0 <= parsed.seed < 2**32:
        parser.error(f"--seed is from 0 to {2**32 - 1}")
    return parsed


def check_out(out: Path, replace: bool) -> None:
    if out.is_file() or out.is_dir() and any(out.iterdir()) and not replace:
        raise rows.Problem(f"{out} is in use; name a new folder, or add --replace to write over a model there")
    try:
        out.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=out).close()
    except OSError as error:
        raise rows.Problem(f"cannot write to {out}: {error.strerror}; name another folder with --out") from error


def run(args: argparse.Namespace) -> None:
    torch.manual_seed(args.seed)
    model = folder.load(folder.BUNDLED if args.start == "bundled" else Path(args.start)) if args.start else None
    corpus = rows.read(args.rows, side_every=1 + sum(path.stat().st_size for path in args.rows if path.exists()) // 10**7)
    trained, held = rows.split(corpus.examples, share=0.05 if len(corpus.examples) > 100_000 else 0.15)
    check_out(args.out, args.replace)
    print(f"{len(trained)} questions to train on; {len(held)} held out, from {len({e.episode for e in held})} whole episodes")
    if model is None:
        tokenizer = sequence.train_tokenizer(trained)
        model = folder.Model(Network(Shape(tokenizer.get_vocab_size(), facts=True)), tokenizer, {}, {})
        model.network.prepare(tokenizer)
    model.teachers = dict(Counter(model.teachers) + corpus.teachers)
    for game, seeds in corpus.seeds.items():
        model.seeds.setdefault(game, set()).update(seeds)

    encoder = sequence.Encoder(model.tokenizer)
    steps = args.steps or min(max(EPOCHS * len(trained) // fit.BATCH, FEWEST_STEPS), MOST_STEPS)
    fit.train(model.network, encoder, trained, steps, rate=5e-4 if args.start else 2e-3, seed=args.seed)
    folder.finish(model, trained, held, steps, args.out)
    print(f"play it with: errant play --planner local:{args.out} --reflex local:{args.out}")


def main(arguments: list[str]) -> None:
    try:
        run(parse(arguments))
    except (rows.Problem, OSError) as problem:
        sys.exit(f"train: {problem}")
    except KeyboardInterrupt:
        sys.exit("train: stopped; no model was written")


if __name__ == "__main__":
    main(sys.argv[1:])
