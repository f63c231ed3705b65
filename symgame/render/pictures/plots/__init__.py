"""The parts of plots that need only floats and labels: axes, curves, and the numerals on a map."""
