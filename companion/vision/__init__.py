"""The sources of pictures, the reading of cards, and the following of a table. It knows no Euchre."""
