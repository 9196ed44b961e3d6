"""The reader, tap detection, buttons and the piezo."""
