"""Games as JSON records: reading, replaying and writing them. docs/records.md has the format."""
