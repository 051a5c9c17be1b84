"""Values in, Plotly figure out; shared by the app and the notebooks."""
