"""What survives a power cut, and the decks on the drive. docs/storage.md has the formats."""
