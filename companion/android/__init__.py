"""Android's camera and USB port, behind the same interfaces as a computer's."""
