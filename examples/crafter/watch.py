"""Plays one game of Crafter in real time, with Errant's page open on it. Any other flag goes to "errant play"."""

import argparse
import contextlib
import secrets
import signal
import sys

try:
    from episode import Episode
    from server import errant_program, play
except ModuleNotFoundError as error:
    sys.exit(f"{error}; run: {sys.executable} -m pip install -r {sys.path[0]}/requirements.txt")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--seed", type=int, default=secrets.randbelow(1_000_000), help="the world (default: any)")
    parser.add_argument("--tick-ms", type=int, default=200, help="the time between steps; 0 waits for the hero (default: 200)")
    parser.add_argument("--plain", action="store_true", help="tell the hero nothing of nights, digging or missiles")
    parser.add_argument("--errant", help="the program to run (default: build it with go)")
    options, flags = parser.parse_known_args()
    if options.tick_ms < 0:
        parser.error("--tick-ms is 0 or more")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    print(f"Crafter, seed {options.seed}", flush=True)
    with errant_program(options.errant) as program, contextlib.suppress(KeyboardInterrupt):
        return play(Episode(options.seed, options.plain), options.tick_ms, [program, "play", *flags])
    return 0


if __name__ == "__main__":
    sys.exit(main())
