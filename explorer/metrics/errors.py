"""The two ways in which valid histograms can still have no distance."""


class UndefinedDistance(ValueError):
    """The distance has no value for these histograms; the message gives the cause."""


class TooLarge(ValueError):
    """The input is past a stated limit; the message names the limit."""
