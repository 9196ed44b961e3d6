"""The games that a device has kept: lists, standings, exports and the score sheet."""
