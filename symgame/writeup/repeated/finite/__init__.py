"""What needs a look inside a finite round."""
