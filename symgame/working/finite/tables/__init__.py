"""The working behind the concepts that are defined on a table."""
