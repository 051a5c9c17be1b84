"""From the numbers or words that describe bins to an axis."""
