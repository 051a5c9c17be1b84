"""A module for each page, with a `show()` that only arranges."""
