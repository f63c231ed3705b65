"""The methods that look inside a finite round."""
