"""Documents, and the back ends that draw them as text, LaTeX, Markdown or images. It knows no games."""
