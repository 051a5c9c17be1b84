"""What the rows and columns of a table are for."""
