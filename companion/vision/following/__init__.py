"""Follows a table from frame to frame: what is where, and which cards are to be read."""
