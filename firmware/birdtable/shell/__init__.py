"""The stack of modes, the routing of taps and presses, and what every mode may use."""
