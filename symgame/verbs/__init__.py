"""What the shell, the REPL and Python share: the table of verbs, a module for each verb, and the worker."""
