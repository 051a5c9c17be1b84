"""Building blocks that pages arrange: figures, sliders, editors and tables that update live."""
