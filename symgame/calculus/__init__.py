"""Roots, logarithms and powers of formulas, and equations in them. It knows no games."""
