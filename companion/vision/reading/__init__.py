"""Reads the cards in one picture, by their corner indices, and learns decks that it is taught."""
