"""The working behind an answer, as plain data: steps, proved claims, and splits into cases."""
