"""Sheets of cells, and the tables on them."""
