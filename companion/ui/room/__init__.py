"""What the phones in the room are told, and what is done with their scores and taps.

The pages hold no rule of the game. Their words, points and buttons all come from here, as JSON.
"""
