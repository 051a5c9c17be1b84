"""Scripts joined into the one ES module that Streamlit and Jupyter take, with no build step."""

from collections.abc import Sequence
from importlib.resources import files

#: What editor.js uses.
EDITOR_PARTS = ("numbers", "geometry", "surface")


def module(package: str, names: Sequence[str], adapter: Sequence[str]) -> str:
    """A package's scripts, after the channel to Python and before the adapter that runs them."""
    here = files("explorer.editor")
    own = [files(package) / f"{name}.js" for name in names]
    scripts = [here / "channel.js", *own, *(here / f"{name}.js" for name in adapter)]
    return "\n".join(script.read_text("utf-8") for script in scripts)
