"""One game at one table: taps, tracker and journal joined, and a film played to them."""
