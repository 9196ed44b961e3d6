"""The simulator: models of what is physical, under the firmware that ships."""
