"""From the frames of a table to the faces and arms in them. `eye.py` is the way in."""
