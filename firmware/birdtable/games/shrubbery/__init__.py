"""Shrubbery on the device."""
