"""Learners of if-then rules. Read covering.py first, then rule_set.py and its search.py."""
