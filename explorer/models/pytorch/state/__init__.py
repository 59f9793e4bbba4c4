"""Saves what a model holds, and puts it back."""
