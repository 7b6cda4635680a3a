"""Trains the detector, which finds whole cards and hands in a small picture of a table."""
