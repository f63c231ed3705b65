"""The methods for repeated games."""
