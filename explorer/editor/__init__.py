"""Drawing histograms with a mouse, a finger or the keyboard."""
