"""Ways to find the nearest example without measuring the distance to every one.

Each is built once from the examples, and its `search(query)` returns a `Search`: the answer that
brute force gives, with the steps that led to it.
"""
