"""One equilibrium for three players or more: floats guess its support, and exact algebra proves it."""
