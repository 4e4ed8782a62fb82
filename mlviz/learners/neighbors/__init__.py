"""Learners that answer from the nearest examples. Read knn.py first, then instance_based.py.

regression.py, local.py and clusters.py vary the idea, search/ finds a neighbor quickly, and
isomap.py follows neighbors to lay a curved surface flat.
"""
