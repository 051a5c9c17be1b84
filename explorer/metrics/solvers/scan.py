"""The inner loop of pricing on large problems. It is only ever run compiled."""

import numpy as np

from explorer.metrics.arrays import Floats, Indices

# Steps of a large prime visit every place once, in a scattered order. In the bins' own order
# prices fall smoothly, and nearly each would be a new lowest.
STRIDE = 1_000_000_007


def scan(
    table: Floats,
    rows: Indices,
    runs: Indices,
    first: int,
    u: Floats,
    v: Floats,
    out_prices: Floats,
    out_partners: Indices,
    in_prices: Floats,
    in_partners: Indices,
) -> None:
    """Keep the lowest prices of each source and of each slot in order, with their partners."""

    def insert(prices: Floats, partners: Indices, own: int, price: float, partner: int) -> float:
        place = last = prices.shape[1] - 1
        while place and prices[own, place - 1] > price:
            prices[own, place] = prices[own, place - 1]
            partners[own, place] = partners[own, place - 1]
            place -= 1
        prices[own, place], partners[own, place] = price, partner
        return float(prices[own, last])

    in_bars = in_prices[:, -1].copy()
    runs = runs[np.arange(len(runs)) * STRIDE % len(runs)]
    for turn in range(rows.size):
        row = turn * STRIDE % rows.size
        source, out_bar, own = first + row, np.inf, u[first + row]
        for run in range(len(runs)):
            # Unsigned, as a test for negative indices would keep the loop from being vectorised.
            column, slot = np.uintp(rows[row] + runs[run, 0]), np.uintp(runs[run, 1])
            length, hits = np.uintp(runs[run, 2]), 0
            for step in range(length):
                price = table[column + step] - own - v[slot + step]
                hits += (price < out_bar) | (price < in_bars[slot + step])
            for step in range(length if hits else np.uintp(0)):
                at = slot + step
                price = table[column + step] - own - v[at]
                if price < out_bar:
                    out_bar = insert(out_prices, out_partners, source, price, int(at))
                if price < in_bars[at]:
                    in_bars[at] = insert(in_prices, in_partners, int(at), price, source)
