"""The Streamlit pages; the only part that holds interface state."""
