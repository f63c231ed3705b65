"""The geometry of pictures. Each is laid out once from labels and floats, for TikZ, matplotlib and the terminal."""
