"""Histogram Explorer: learn and choose distances between histograms."""
