"""Where pictures come from: cameras, streams, films and photos."""
