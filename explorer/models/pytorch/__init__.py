"""Looks inside a PyTorch model. No other part of `explorer` imports PyTorch."""
