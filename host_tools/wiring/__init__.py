"""Each kit's wiring as a table, a diagram and a picture: `python -m host_tools.wiring`."""
