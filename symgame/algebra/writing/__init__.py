"""Formulas and regions as they are written down, for people, for programs and for SymPy."""
