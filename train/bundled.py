"""Rebuilds the bundled model from nothing. It needs Go, and fetches all-MiniLM-L6-v2. If it is stopped, the same command goes on."""

import argparse
import shutil
import subprocess
import time
from pathlib import Path

from . import playing, reading

ROOT = Path(__file__).parent.parent
LOCAL = ROOT / "internal" / "provider" / "local"
LESSONS, VALIDATION_LESSONS, STEPS = 220_000, 1600, 16_000
# The rules label these. Seeds from 10,000 to 19,999 are for training alone.
EXPORTS = [
    "pacman --seeds 10000-10349",
    "pacman --seeds 13000-13299 --hard",
    "pacman --seeds 13400-13459 --labels neutral",
    "pacman --seeds 13500-13649 --reflex random",
    # A mission gives a goal that is no dot, and lag a hero that is not where it sees itself.
    "pacman --seeds 14000-14029 --mission go:1,1;go:17,19;go:17,1;go:1,19;go:9,7;go:4,17",
    "pacman --seeds 14100-14119 --lag 2",
    # Random play shows the trouble that the rules keep out of.
    "tinvale --seeds 15000-15149",
    "tinvale --seeds 16000-16149 --planner random --ticks 4000",
    "tinvale --seeds 17000-17059 --planner random --reflex random --ticks 4000",
    "tinvale --seeds 18000-18029 --planner random --reflex random --ticks 4000 --labels neutral",
    "tinvale --seeds 18100-18119 --ticks 3000 --mission never:fight,keep:wood,avoid:goblin",
    "tinvale --seeds 18200-18219 --lag 2",
    "tinvale --seeds 19000-19009 --play-on",
    # The hard game has nights and one life. A tangle has exits, a killer that stands still, and a rulebook and a lag of its own.
    "tinvale --hard --seeds 19100-19299",
    "tinvale --hard --seeds 19300-19499 --planner random",
    "tangle --seeds 11000-11799",
    "tangle --seeds 12000-12299 --planner random --ticks 1500",
]


def write(file: Path, *command: str) -> Path:
    """Runs one of the project's programs for its output, unless that is there already."""
    if not file.exists():
        print("go run", *command, flush=True)
        with file.with_suffix(".new").open("wb") as out:
            subprocess.run(["go", "run", *command], cwd=ROOT, stdout=out, check=True)
        file.with_suffix(".new").replace(file)
    return file


def build_reader(work: Path, out: Path | None) -> None:
    lessons = write(work / "lessons.jsonl", "./train/lessons", "-count", str(LESSONS))
    validation = write(work / "validation.jsonl", "./train/lessons", "-validation", "-count", str(VALIDATION_LESSONS))
    reading.build(lessons, validation, work / "reader.pt", out / "reader" if out else LOCAL / "reader" / "bundled")


def build_player(work: Path, out: Path | None) -> None:
    files = []
    for i, flags in enumerate(EXPORTS):
        files.append(write(work / f"rows{i}.jsonl", "./cmd/errant", "export", *flags.split(), "--relabel", "--data", str(work)))
    playing.build(files, STEPS, work / "player.pt", out or LOCAL / "bundled")


def main() -> None:
    parts = {"reader": build_reader, "player": build_player}
    parser = argparse.ArgumentParser(prog="python -m train.bundled", description=__doc__)
    parser.add_argument("out", nargs="?", type=Path, help="a folder to write in, in place of the program's own")
    parser.add_argument("--only", choices=parts, help="rebuild one part")
    parser.add_argument(
        "--work", type=Path, default=ROOT / "train" / "work", metavar="DIR", help="for what is half done (default: train/work)"
    )
    args, began = parser.parse_args(), time.monotonic()
    for name in [args.only] if args.only else parts:
        work = args.work.absolute() / name
        work.mkdir(parents=True, exist_ok=True)
        parts[name](work, args.out)
    for name in [args.only] if args.only else parts:
        shutil.rmtree(args.work / name)
    print(f"rebuilt in {(time.monotonic() - began) / 60:.1f} minutes")


if __name__ == "__main__":
    main()
