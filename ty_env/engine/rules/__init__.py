"""The rulebook, one topic a file. Docstrings name the clauses of docs/rules.md."""
