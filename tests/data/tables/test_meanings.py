"""Labels, headings and stray rows that change what a table's numbers mean."""

import io

import numpy as np
import pandas as pd
import pytest

from explorer.data import Ambiguous, Histogram, on_common_bins, read, read_matrix


def counted(*labels, heading="bin", **choices):
    """The histogram with masses 1, 2, 3, ... on these labels."""
    rows = (f"{label}\t{mass}" for mass, label in enumerate(labels, 1))
    return read("\n".join([f"{heading}\tcount", *rows]), **choices).histograms[0]


def filled(histogram):
    pairs = zip(histogram.axes[0].positions.tolist(), histogram.masses.tolist(), strict=True)
    return [position for position, _ in sorted((p for p in pairs if p[1]), key=lambda p: p[1])]


@pytest.mark.parametrize(
    ("labels", "positions"),
    [
        ("15-30 min|30-60 min|1-2 hours", [22.5, 45, 90]),
        ("under 30 s|30 s - 1 min|1-2 min|2+ min", [15, 45, 90, 150]),
        ("0-5 months|6-11 months|1-2 years|3-5 years", [2.5, 8.5, 23.5, 53.5]),
        ("500-1000 nm|1-5 µm", [750, 3000]),
        ("100-500 KB|1-10 MB", [300, 5500]),
        ("30 s|1 min|2 min", [30, 60, 120]),
        ("100-499|500-999|1k-5k", [299.5, 749.5, 3000]),
        ("0-500|500-1k|1-5k", [250, 750, 3000]),
        ("$500k-$1m|$1m-$5m", [7.5e5, 3e6]),
        ("10k-19k|20k-29k", [14999.5, 24999.5]),
        ("0-10|10-20|20+ m", [5, 15, 25]),
        ("200-300 K|300-400 K", [250, 350]),
        ("1 person|2 people|3-4 people", [1, 2, 3.5]),
        ("1st|2nd|3rd", [1, 2, 3]),
        ("None|1|2|3 or more", [0, 1, 2, 3]),
        ("0-10|10-20|Unknown", [5, 15]),
        ("All ages|0-10|10-20", [5, 15]),
        ("1|2|4|Not stated", [1, 2, 4]),
        ("2024-03|2023-12|2024-01", [650, 647, 648]),
        ("1970-02-28|1970-03-01", [58, 59]),
        ("28/02/1970|01/03/1970", [58, 59]),
        ("2/28/70|3/1/70", [58, 59]),
        ("28.02.1970|01.03.1970", [58, 59]),
        ("1970/02/28|1970/03/01", [58, 59]),
        ("Feb 28, 1970|Mar 1, 1970", [58, 59]),
        ("May 1970|August 1970", [4, 7]),
    ],
)
def test_labels_place_bins_on_a_line(labels, positions):
    histogram = counted(*labels.split("|"))
    assert (histogram.layout, filled(histogram)) == ("line", pytest.approx(positions))


@pytest.mark.parametrize(
    ("labels", "size", "positions"),
    [
        ("Dec|January|Sept.", 12, [11, 0, 8]),
        ("Sun|Mon|Tues", 7, [6, 0, 1]),
        ("23:00|00:00|01:30", 48, [23, 0, 1.5]),
        ("11am|12pm|1pm", 24, [11, 12, 13]),
        ("N|E|S|W|Calm", 4, [0, 90, 180, 270]),
    ],
)
def test_labels_place_bins_round_a_circle(labels, size, positions):
    histogram = counted(*labels.split("|"))
    assert (histogram.layout, histogram.size, filled(histogram)) == ("circle", size, positions)


@pytest.mark.parametrize("labels", ["Type 1|Type 2|Other", "2010-11|2011-12", "4K|1080p|720i"])
def test_names_that_only_look_like_places_stay_categories(labels):
    histogram = counted(*labels.split("|"))
    assert (histogram.layout, "|".join(histogram.axes[0].labels)) == ("categories", labels)


def test_units_that_cannot_be_converted_are_named():
    with pytest.raises(Ambiguous, match=r'"pints", "gallons".*layout='):
        counted("2-8 pints", "1-2 gallons")
    assert filled(counted("2-8 pints", "1-2 gallons", layout="line")) == [0, 1]


def test_two_files_in_different_units():
    p, q, _ = on_common_bins(counted("0-60 min", "60-120 min"), counted("0-1 h", "1-2 h"))
    assert filled(p) == filled(q) == [30, 90]


def test_words_on_a_line_are_still_matched_by_name():
    p, q = counted("bad", "good", layout="line"), counted("bad", "fair", "good", layout="line")
    p, q, _ = on_common_bins(p, q)
    assert (p.layout, p.masses.tolist(), q.masses.tolist()) == ("line", [1, 0, 2], [1, 2, 3])


@pytest.mark.parametrize(
    ("heading", "values", "positions"),
    [
        ("bin_start", [0, 10, 20], [5, 15, 25]),
        ("upper bound", [30, 10, 20], [25, 5, 15]),
        ("lower", [0, 1, 2, 5, 10], [0.5, 1.5, 3.5, 7.5, 12.5]),
        ("bin_end", [1, 2, 5, 10], [0.5, 1.5, 3.5, 7.5]),
        ("left", [0, 10, 20, 90], [5, 15, 25, 95]),
        ("time (min)", [0, 10, 20], [0, 10, 20]),
    ],
)
def test_a_lone_column_of_edges(heading, values, positions):
    assert filled(counted(*values, heading=heading)) == positions


SPSS = (
    "\t\tFrequency\tPercent\tValid Percent\tCumulative Percent\n"
    "Valid\t1\t10\t19.2\t20.0\t20.0\n\t2\t25\t48.1\t50.0\t70.0\n\t3\t15\t28.8\t30.0\t100.0\n"
    "\tTotal\t50\t96.2\t100.0\t\nMissing\t99\t2\t3.8\t\t\nTotal\t\t52\t100.0\t\t"
)
TALLY = pd.cut(pd.Series([1, 3, 3, 5], name="v"), [0, 2, 4, 6]).value_counts()


@pytest.mark.parametrize(
    ("text", "positions", "masses"),
    [
        ("bin_start,density\n0,.5\n1,.15\n3,.05", [0.5, 2, 5], [[0.5, 0.3, 0.2]]),
        (",breaks,counts,density,mids\n1,0,2,0.04,5\n2,10,3,0.06,15", [5, 15], [[2, 3]]),
        ("bin,cum A,cum B\n2,60,\n1,10,5\n3,100,100", [1, 2, 3], [[10, 50, 40], [5, 0, 95]]),
        ("from,to,cumulative count\n0,2,1\n2,4,5", [1, 3], [[1, 4]]),
        ("Details,Values\nsize,density\n1,0.1\n3,0.4", [1, 3], [[0.2, 0.8]]),
        ("cdf\n0.25\n0.25\n1", [0, 1, 2], [[0.25, 0, 0.75]]),
        ("bin,A,B\n1,5,-\n2,–,2", [1, 2], [[5, 0], [0, 2]]),
        ("v,a,b,All\n0-2,1,2,3\n2-4,3,4,7\nAll,4,6,10", [1, 3], [[1, 3], [2, 4]]),
        ('v,n\n"(0,2]",1\n"(2,4]",1\n"(4,6]",2', [1, 3, 5], [[1, 1, 2]]),
        ('"(0,2]","(2,4]","(4,6]"\n1,0,2\n0,3,1', [1, 3, 5], [[1, 0, 2], [0, 3, 1]]),
        (SPSS, [1, 2, 3], [[10, 25, 15]]),
        ("[3 1\n 0]\n[0. 1. 3.]", [0, 1, 2], [[3, 1, 0], [0, 1, 3]]),
        (repr(np.histogram([1, 3, 3], [0, 2, 4])) + "\n", [1, 3], [[1, 2]]),
        (str(TALLY), [1, 3, 5], [[1, 2, 1]]),
    ],
)  # fmt: skip
def test_tables_as_programs_write_them(text, positions, masses):
    histograms = read(text).histograms
    assert histograms[0].axes[0].positions == pytest.approx(positions)
    assert np.array(histograms) == pytest.approx(np.array(masses))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("day,count\n01/03/2024,1\n02/03/2024,4", "the day or the month first"),
        ("size,count\nabout 0.5,1\n1.5,4\n2.5,3", '"about 0.5" in row 2'),
        ("size,count\ninf,1\n1.5,4\n2.5,3", '"inf" in row 2'),
        ("bin,cumulative\n1,100\n2,40", "running sum never falls"),
        (f"{np.arange(2000)}\n", "leaves values out"),
        (str(pd.Series(range(99))), "leaves values out"),
        ("bin,A,B\n1,50%,1\n2,<1%,2\n3,49%,7", '"<1%" in row 3'),
        ("Student,Test 1,Test 2\nAnn,71,76\nBob,61,89", "raw samples"),
    ],
)
def test_what_cannot_be_read_safely_says_why(text, message):
    with pytest.raises(ValueError, match=message):
        read(text)


@pytest.mark.parametrize("turned", [False, True])
def test_a_grid_saved_with_its_edges(turned):
    counts, x, y = np.histogram2d([1, 3], [10, 50], [[0, 2, 4], [0, 20, 40, 60]])
    np.savez(file := io.BytesIO(), H=counts.T if turned else counts, yedges=y, xedges=x)
    (grid,) = read(file.getvalue()).histograms
    assert {a.name: a.positions.tolist() for a in grid.axes} == {"x": [1, 3], "y": [10, 30, 50]}


def test_a_matrix_is_matched_to_the_bins_by_name():
    costs = [[0, 1, 5], [2, 0, 3], [6, 4, 0]]
    for names, spelled in (("abc", "ABC"), ([10, 20, 30], ["10.0", "20.0", "30.0"])):
        frame, bins = pd.DataFrame(costs, list(spelled), list(spelled)), counted(*names)
        assert read_matrix(frame.iloc[[2, 0, 1], [1, 2, 0]].to_csv(), bins).tolist() == costs
        assert read_matrix(frame.to_csv(), Histogram.of([1, 1, 1])).tolist() == costs
        assert read_matrix(pd.DataFrame(costs).to_csv(), bins).tolist() == costs
        with pytest.raises(ValueError, match='but the bins are "x", "y", "z"'):
            read_matrix(frame.to_csv(), counted(*"xyz"))


BUCKETS = "0.1,5\n0.5,9\n1,9\n+Inf,10"
EXPOSITION = """# TYPE wait_seconds histogram
wait_seconds_bucket{le="0.1"} 5
wait_seconds_bucket{le="0.5"} 9
wait_seconds_bucket{le="1"} 9
wait_seconds_bucket{le="+Inf"} 10
wait_seconds_sum 4.2
wait_seconds_count 10
"""


@pytest.mark.parametrize(
    "text",
    [
        f"le,count\n{BUCKETS}",
        f"bucket,cumulative\n{BUCKETS}",
        "le,value\n+Inf,10\n0.1,5\n0.5,9\n1,9",
        "le,count\n0.1,5\n0.5,4\n1,0\n+Inf,1",
        EXPOSITION,
    ],
)
def test_prometheus_buckets(text):
    (histogram,) = read(text).histograms
    assert histogram.masses.tolist() == [5, 4, 0, 1]
    assert histogram.axes[0].edges.tolist() == [0, 0.1, 0.5, 1, 1.5]


def test_prometheus_series_are_told_apart_by_their_tags():
    get, put = (EXPOSITION.replace("{", f'{{verb="{verb}",') for verb in ("get", "put"))
    contents = read(get + put.replace("} 5", "} 1"))
    assert contents.names == ['wait_seconds verb="get"', 'wait_seconds verb="put"']
    assert np.array_equal(contents.histograms, [[5, 4, 0, 1], [1, 8, 0, 1]])


def test_buckets_that_may_be_cumulative_are_a_question():
    with pytest.raises(Ambiguous, match="kind="):
        read(text := f"bucket,count\n{BUCKETS}")
    assert read(text, kind="counts").histograms[0].masses.tolist() == [5, 9, 9, 10]
