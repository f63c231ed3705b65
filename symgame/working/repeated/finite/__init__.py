"""The working that looks inside a finite round."""
