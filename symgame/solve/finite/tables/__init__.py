"""The concepts that are defined on a table: evolutionary stability, perfection, correlation and risk dominance."""
