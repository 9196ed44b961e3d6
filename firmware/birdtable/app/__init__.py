"""What a tap or a press does in each mode, and what to show. No hardware."""
