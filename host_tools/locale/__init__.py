"""The gettext catalogues. `python -m host_tools.locale` brings them up to date with the source."""
