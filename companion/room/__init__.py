"""The pages that show the game and the evening on every phone in the room, and that take scores and taps.

This package only serves them. `ui/room/` says what they show, and acts on what they send.
"""
