"""The pages that show the game and the evening on every phone in the room, and that take scores and taps.

This package serves them, and knows nothing of Euchre. `ui/room/` says what they show and acts on what they send.
"""
