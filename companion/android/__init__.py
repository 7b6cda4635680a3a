"""Android's camera, USB port and documents, behind the same interfaces as a computer's."""
