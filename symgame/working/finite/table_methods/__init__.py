"""The methods that work on a payoff table: marking best replies, dominance and minimax."""
