"""The firmware as the board gets it: rewritten to be small, and compiled."""
