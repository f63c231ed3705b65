"""How equilibria move with the parameters. What holds where is decided exactly; floats only place the ink."""
