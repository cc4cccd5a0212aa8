"""Plays Crafter in lockstep on many seeds, and prints its score. Any other flag goes to "errant play"."""

import argparse
import functools
import json
import os
import signal
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from typing import Any

try:
    import numpy as np
    from crafter import constants
    from episode import LENGTH, Episode
    from rulebook import Json
    from server import errant_program, play
except ModuleNotFoundError as error:
    sys.exit(f"{error}; run: {sys.executable} -m pip install -r {sys.path[0]}/requirements.txt")

RESAMPLES = 2000


def play_seed(seed: int, command: list[str], plain: bool, length: int) -> Json:
    episode = Episode(seed, plain, length)
    with tempfile.TemporaryDirectory() as data, tempfile.TemporaryFile("w+") as log:
        status = play(episode, 0, [*command, "--data", data], log)
        log.seek(0)
        if not episode.over:
            raise RuntimeError(f"errant ended with status {status} at step {episode.steps} of seed {seed}:\n{log.read()[-2000:]}")
        for line in log:
            if "the mission cannot be done" in line:
                print(f"seed {seed}: {line.strip()}", file=sys.stderr)
    died, daylight = episode.picture.inventory["health"] == 0, round(episode.picture.daylight, 2)
    return {
        "seed": seed,
        "steps": episode.steps,
        "died": died,
        "daylight": daylight,
        "unlocked": episode.unlocked,
    }


def ignore_ctrl_c() -> None:
    """Leaves it to the hero, which stops and so ends the episode."""
    signal.signal(signal.SIGINT, lambda *_: None)


def score(unlocked: Any) -> float:
    """Crafter's score: the geometric mean of the success rates in percent, each plus one. There is a row for each episode."""
    return float(np.expm1(np.log1p(100 * unlocked.mean(axis=0)).mean()))


def estimate(statistic: Callable[[Any], Any], rows: Any) -> list[float]:
    """The figure, and its 95% interval from resampling the episodes."""
    dice = np.random.default_rng(0)
    resampled = [statistic(rows[dice.integers(len(rows), size=len(rows))]) for _ in range(RESAMPLES)]
    return [round(float(value), 1) for value in (statistic(rows), *np.percentile(resampled, [2.5, 97.5]))]


def report(episodes: list[Json]) -> Json:
    unlocked = np.array([[name in episode["unlocked"] for name in constants.achievements] for episode in episodes])
    return {
        "score": estimate(score, unlocked),
        "achievements": estimate(np.mean, unlocked.sum(axis=1)),
        "median_life": estimate(np.median, np.array([episode["steps"] for episode in episodes])),
        "rates": dict(zip(constants.achievements, (100 * unlocked.mean(axis=0)).round(1).tolist(), strict=True)),
        "episodes": episodes,
    }


def seed_range(text: str) -> range:
    first, _, last = text.partition("-")
    if not (first.isdecimal() and (last or first).isdecimal() and int(first) <= int(last or first)):
        raise argparse.ArgumentTypeError("give one seed, or a range such as 1-100")
    return range(int(first), int(last or first) + 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--seeds", type=seed_range, default="1001-1100", help="one seed or a range (default: 1001-1100)")
    parser.add_argument("--steps", type=int, default=LENGTH, help=f"the longest episode (default: {LENGTH}, as in the benchmark)")
    parser.add_argument("--plain", action="store_true", help="tell the hero nothing of nights, digging or missiles")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="episodes at once (default: one for each processor)")
    parser.add_argument("--json", action="store_true", help="print the figures and every episode as JSON")
    parser.add_argument("--errant", help="the program to run (default: build it with go)")
    options, flags = parser.parse_known_args()
    if min(options.steps, options.jobs) < 1:
        parser.error("--steps and --jobs are 1 or more")
    if any(flag.partition("=")[0] in ("--data", "--server") for flag in flags):
        parser.error("each episode has a server and a data folder of its own, so leave out --server and --data")
    episodes = []
    with errant_program(options.errant) as program, ProcessPoolExecutor(options.jobs, initializer=ignore_ctrl_c) as pool:
        command = [program, "play", "--web", "off", "--record-mb", "0", *flags]
        play_one = functools.partial(play_seed, command=command, plain=options.plain, length=options.steps)
        try:
            for episode in pool.map(play_one, options.seeds):
                episodes.append(episode)
                print(f"seed {episode['seed']}: {len(episode['unlocked'])} achievements in {episode['steps']} steps", file=sys.stderr)
        except (RuntimeError, KeyboardInterrupt) as error:
            pool.shutdown(cancel_futures=True)
            sys.exit(str(error) or "stopped")
    figures = report(episodes)
    if options.json:
        print(json.dumps(figures))
        return
    for name, rate in figures["rates"].items():
        print(f"{name:20} {rate:5.1f}%")
    for name in ("score", "achievements", "median_life"):
        value, low, high = figures[name]
        print(f"{name.replace('_', ' '):20} {value:g} ({low:g} to {high:g})")


if __name__ == "__main__":
    main()
