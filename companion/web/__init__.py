"""Serves pages to the phones on the same network. The camera's page and the room's both run on this."""
