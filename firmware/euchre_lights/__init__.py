"""The scoring wheels and the trump die. All but `pico` runs on CPython too, as the mock."""
