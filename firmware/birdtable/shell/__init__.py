"""The stack of modes, and the way from a tap or a press to one of them."""
