"""Stands in for the Pico's pins on MicroPython's Unix port."""


class Pin:
    def __init__(self, number):
        self.number = number
