"""The scoring wheels and the trump die: the serial link, the mock, and installing the firmware."""
