"""Pure perfect Bayesian equilibria of signalling games. `docs/signals.md` says why the lists are complete."""
