"""Card faces and backs, drawn once and rendered as PDF or SVG."""
