"""The readers, tap detection, buttons, the piezo and the backlight."""

TICKS = (1 << 29) - 1  # supervisor.ticks_ms() wraps here.
