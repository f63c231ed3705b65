"""The equilibria of finite games."""
