"""The methods of a first course, which record their steps as they go: dominance, minimax and indifference."""
