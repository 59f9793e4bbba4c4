"""Turns a view's declarations into the markup, styles and scripts that a browser gets."""
