"""What runs on a computer: the `birdtable` command, the simulator, decks and the board link."""
