"""An exact, symbolic solver for game theory."""
