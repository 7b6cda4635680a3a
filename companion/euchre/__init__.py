"""The game: cards, house rules, events and the referee. No I/O, standard library only."""
