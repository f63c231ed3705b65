"""The working for a group whose size is a letter."""
