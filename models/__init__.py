"""Trains the recognizer: `python -m models.train`. The model card is README.md."""
