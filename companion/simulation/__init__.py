"""A rendered table, for the demo and for tests."""
