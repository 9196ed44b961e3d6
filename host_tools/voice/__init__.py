"""Speech: which phrases a device says, and the clips that are made of them."""
