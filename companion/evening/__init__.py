"""An evening of games: who sits where, and how everyone stands."""
