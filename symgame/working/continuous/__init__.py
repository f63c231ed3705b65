"""The working of games with intervals, as a course would do it. What it arrives at is held against the solver."""
