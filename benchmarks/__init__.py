"""Times symgame beside its peers: `python -m benchmarks --help`."""
