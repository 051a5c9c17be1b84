"""The tabs under the editors on Compare; each has `show(scenario)`."""
