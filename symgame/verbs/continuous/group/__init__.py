"""The verbs for a group whose size is a letter."""
