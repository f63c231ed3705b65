"""Runs one job inside its own process: `python -m benchmarks.stopwatch MODULE FUNCTION`, with its inputs as JSON.

The job runs once for each input. Only the last counts, so a small game before it loads the libraries.
"""

import gc
import importlib
import json
import sys
import time


class Stopwatch:
    """The CPU time of a `with` block."""

    seconds = 0.0

    def __enter__(self) -> None:
        gc.collect()  # or a full collection that the imports have brought near falls inside the block
        self.started = time.process_time()

    def __exit__(self, *_: object) -> None:
        self.seconds = time.process_time() - self.started


def main(module: str, function: str) -> None:
    job, timed = getattr(importlib.import_module(module), function), Stopwatch()
    answers = [job(given, timed) for given in json.load(sys.stdin)]
    json.dump({"seconds": timed.seconds, "answer": answers[-1]}, sys.stdout)


if __name__ == "__main__":
    main(*sys.argv[1:])
