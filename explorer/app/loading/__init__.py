"""The parts of the dialog that loads tables, samples and matrices."""
