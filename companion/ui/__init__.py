"""The tablet app. It shows the game, chooses which taps to offer, and sends them. It never scores.

A page draws itself whole, with a `Pen`, whenever what it shows has changed. So no widget holds state
that could fall out of step with the game, and turning the tablet is only one more drawing.
"""
