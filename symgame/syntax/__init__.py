"""From .game text to a syntax tree with positions, and from formulas and labels back to text."""
