"""Games in which a player sees a number that nature draws from a continuous distribution."""
