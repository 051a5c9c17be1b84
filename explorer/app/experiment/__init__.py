"""The parts of the Experiments page: a module for each tab, with `show(workspace, names)`."""
