"""Pure equilibria of games with intervals. `docs/methods.md` says why the lists are complete."""
