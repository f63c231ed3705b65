"""What the shell, the REPL and Python share: the table of verbs, each form's verbs, and the worker."""
