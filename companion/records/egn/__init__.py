"""Euchre Game Notation (github.com/NextSuit-Labs/euchre-game-notation), the public format for games."""
