"""From faces to landings, and from landings to the story of a hand. It has no pixels, clock or threads."""
