"""The boards and kits that there are, and their files: settings.toml and UF2."""
