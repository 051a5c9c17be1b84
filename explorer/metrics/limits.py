"""Sizes past which the core refuses at once, instead of running out of memory."""

from explorer.metrics.errors import TooLarge

MAX_BINS = 2**24
MAX_DENSE_ENTRIES = 2**26  # 8,192 x 8,192, or 512 MiB
MAX_SPARSE_ENTRIES = 2**25


def require_at_most(count: float, limit: int, what: str, advice: str = "") -> None:
    """Refuse `count` of `what` (a plural, such as "bins") if that is more than `limit`."""
    if count > limit:
        raise TooLarge(f"{count:,.0f} {what} are past the limit of {limit:,}. {advice}".strip())
