"""From pixels to sightings of cards. Knows cards, not the game."""
