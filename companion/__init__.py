"""Euchre Companion: watches a game of Euchre, keeps the score and catches reneges."""
