"""Formulas and conditions in picks, roots and powers, as a textbook would print them."""
