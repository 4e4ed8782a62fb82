"""Learners that only remember. Read lookup_table.py first; menace.py plays tic-tac-toe."""
