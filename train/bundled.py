"""Rebuilds the bundled model from nothing. It needs Go, and fetches all-MiniLM-L6-v2. If it is stopped, the same command goes on."""

import argparse
import shutil
import subprocess
import time
from pathlib import Path

from . import playing, reading

ROOT = Path(__file__).parent.parent
LOCAL = ROOT / "internal" / "provider" / "local"
LESSONS, VALIDATION_LESSONS = 220_000, 1600
# Rows come from seeds 10,000 to 19,999, and a coach practises on those from 100,000.
# A coach labels these, as a game, its first seed and how many. It plays the first list itself, and the model plays the second.
COACHED = [("pacman", 10_000, 1100), ("tinvale", 10_000, 1000)]
REPLAYED = [("pacman", 12_000, 450), ("tinvale", 12_000, 300)]
# The rules label these. Random play shows the trouble that they keep out of.
EXPORTS = [
    "tinvale --seeds 15000-15119",
    "tinvale --seeds 16000-16079 --planner random --ticks 4000",
    "tinvale --seeds 17000-17029 --planner random --reflex random --ticks 4000",
    "tinvale --seeds 18000-18019 --planner random --reflex random --ticks 4000 --labels neutral",
    "tinvale --seeds 18100-18119 --ticks 3000 --mission never:fight,keep:wood,avoid:goblin",
    "tinvale --seeds 18200-18219 --lag 2",
    "tinvale --seeds 19000-19009 --play-on",
    # A tangle has exits, a killer that stands still, and a rulebook and a lag of its own.
    "tangle --seeds 11000-11799",
    "tangle --seeds 12000-12299 --planner random --ticks 1500",
]
# The rules label these too, which stand for other games with nights and one life.
FOREIGN = [
    "tinvale --hard --seeds 19100-19299",
    "tinvale --hard --seeds 19300-19449 --planner random",
    "tinvale --hard --seeds 19500-19649 --reflex random",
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
    def export(name: str, flags: str) -> Path:
        return write(work / f"{name}.jsonl", "./cmd/errant", "export", *flags.split(), "--relabel", "--data", str(work))

    def coach(game: str, first: int, count: int, *more: str) -> Path:
        flags = ["-game", game, "-state", str(work / f"{game}.gob"), "-seeds", str(first), "-games", str(count), *more]
        return write(work / f"{game}{first}.jsonl", "./train/coach", *flags)

    def play(pupil: Path) -> list[Path]:
        return [coach(*games, "-pupil", str(pupil)) for games in REPLAYED]

    files = [coach(*games) for games in COACHED] + [export(f"rules{i}", flags) for i, flags in enumerate(EXPORTS)]
    files.append(write(work / "shops.jsonl", "./train/shops", "-games", "300"))
    foreign = [export(f"foreign{i}", flags) for i, flags in enumerate(FOREIGN)]
    playing.build(files, foreign, play, work, out or LOCAL / "bundled")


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
