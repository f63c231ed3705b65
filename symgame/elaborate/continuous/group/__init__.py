"""Makes a game with intervals out of a group whose size is a letter."""
