"""Games with a group whose size is a letter."""
