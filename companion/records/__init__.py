"""What outlives a game: the store, settings, statistics, and the taps, EGN and CSV files."""
