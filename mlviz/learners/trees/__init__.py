"""Plain decision trees. Read learn_dt.py first; pruning.py cuts a grown tree back."""
