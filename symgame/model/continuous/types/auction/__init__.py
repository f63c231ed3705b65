"""Auctions: games in which like bidders have private types, and a payoff jumps where a bid passes the best other."""
