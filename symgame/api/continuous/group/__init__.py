"""The Python results for a group whose size is a letter."""
