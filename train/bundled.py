"""Rebuilds the bundled model from nothing: plays the games, lets the rules label them, and trains. It needs Go."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).parent.parent
STEPS = 16_000
# Seeds from 10,000 to 19,999 are for training alone.
EXPORTS = [
    "pacman --seeds 10000-10899",
    "pacman --seeds 11000-11499 --hard",
    "pacman --seeds 12000-12099 --labels neutral",
    # Random play shows the tight corners that the rules keep out of, and a mission a goal that is no dot.
    "pacman --seeds 13000-13149 --reflex random",
    "pacman --seeds 14000-14039 --mission go:1,1;go:17,19;go:17,1;go:1,19;go:9,7;go:4,17",
    "tinvale --seeds 15000-15199",
    "tinvale --seeds 16000-16249 --planner random --ticks 4000",
    "tinvale --seeds 17000-17099 --planner random --reflex random --ticks 4000",
    "tinvale --seeds 18000-18039 --planner random --reflex random --ticks 4000 --labels neutral",
    "tinvale --seeds 19000-19019 --play-on",
]


def main() -> None:
    began = time.monotonic()
    with tempfile.TemporaryDirectory() as folder:
        errant, files = str(Path(folder, "errant.exe")), [str(Path(folder, f"{i}.jsonl")) for i in range(len(EXPORTS))]
        subprocess.run(["go", "build", "-o", errant, "./cmd/errant"], cwd=ROOT, check=True)
        for flags, file in zip(EXPORTS, files, strict=True):
            print("errant export", flags, flush=True)
            subprocess.run([errant, "export", *flags.split(), "--relabel", "--data", folder, "--out", file], check=True)
        out = sys.argv[1] if len(sys.argv) > 1 else str(ROOT / "internal/provider/local/bundled")
        train = [sys.executable, "-m", "train", *files, "--out", str(Path(out).absolute()), "--replace", "--steps", str(STEPS)]
        subprocess.run(train, cwd=ROOT, check=True)
    print(f"rebuilt in {(time.monotonic() - began) / 60:.1f} minutes")


if __name__ == "__main__":
    main()
