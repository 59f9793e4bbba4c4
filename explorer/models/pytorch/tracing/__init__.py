"""Follows one forward and backward pass, and measures it."""
