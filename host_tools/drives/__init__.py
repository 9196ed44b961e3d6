"""Reaching a board's files, through its drive or its serial port."""
