"""The modes outside a game. Each is loaded as it is entered, and dropped as it is left."""
