"""The parts of the Colour page."""
