"""Learners that a user wrote: how they are registered, carried to workers, and kept in bounds."""
