"""The answers and pictures of the concepts that are defined on a table."""
