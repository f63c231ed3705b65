"""Games in which some action is a number from an interval."""
