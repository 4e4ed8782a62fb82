"""C4.5 and C4.5rules. Read tree.py, then rules.py; each other file is one of their steps."""
