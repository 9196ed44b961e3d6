"""The table in a browser: the simulated device, and cards to play with."""
