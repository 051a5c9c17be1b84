"""The dialogs that load tables, samples, matrices and pictures."""
