"""Learners of weights. Read perceptron.py first, then models.py, losses.py and optimizers.py."""
