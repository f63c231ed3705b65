"""The symmetric equilibria of a group whose size is a letter."""
