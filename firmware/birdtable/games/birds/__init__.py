"""Game of Birds on the device."""
