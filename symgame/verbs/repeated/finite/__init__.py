"""The verbs that need a finite round."""
