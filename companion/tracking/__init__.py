"""From timed sightings to landings, and from landings to the story of a hand. No pixels, clock or threads."""
