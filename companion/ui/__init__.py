"""The app's screens: they show the game, choose which taps to offer and when, and send them to the table.

The core works out every score and ruling. The pages decide what to ask first, and which way it faces.
A page draws itself whole, with a `Pen`, whenever what it shows has changed. So no widget holds state
that could fall out of step with the game, and turning the tablet is only one more drawing.
"""
