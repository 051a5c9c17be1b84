"""What a table means: its bins, its kind of values, and which way round it is."""

import numpy as np
import pandas as pd
import pytest

from explorer.data import Ambiguous, read, read_matrix

RANDOM = np.random.default_rng(0)


def column(header, values):
    return "\n".join([header, *map(str, values)])


def only(text, **choices):
    (histogram,) = read(text, **choices).histograms
    return histogram


@pytest.mark.parametrize(
    ("text", "positions", "masses"),
    [
        ("value,count\n3,1\n0,2\n1,4", [0, 1, 2, 3], [2, 4, 0, 1]),
        ("count,size\n1,0.5\n2,1.5\n4,2.5", [0.5, 1.5, 2.5], [1, 2, 4]),
        ("5e-04,12\n1.5e-03,37\n2.5e-03,5", [5e-4, 1.5e-3, 2.5e-3], [12, 37, 5]),
        ("x,count\n1,3\n1.7,4\n9.21,5", [1, 1.7, 9.21], [3, 4, 5]),
        ("edge,count\n0,3\n1,4\n3,", [0.5, 2], [3, 4]),
        ("from,to,n\n2,4,1\n0,1,3", [0.5, 1.5, 3], [3, 0, 1]),
        ("0,1,5\n1,2,0\n2,4,7\n4,8,1", [0.5, 1.5, 3, 6], [5, 0, 7, 1]),
        ('size,n\n"(1, 1.5]",4\n"(0.5, 1]",3', [0.75, 1.25], [3, 4]),
        ('"","x","Freq"\n"1","(0,5]",3\n"2","(10,15]",4', [2.5, 7.5, 12.5], [3, 0, 4]),
        ("depth [3x:inf),1\ndepth [1x:3x),2\ndepth [0x:1x),7", [0.5, 2, 4], [7, 2, 1]),
        ("d,n\nBelow -6%,1\n-6% to -3%,2\nAbove -3%,4", [-7.5, -4.5, -1.5], [1, 2, 4]),
        ("age,n\nUnder 5,3\n5-9,4\n10-14,2\n15 and over,1", [2, 7, 12, 17], [3, 4, 2, 1]),
        ("children,families\n0,5\n1,7\n2,3\n3+,2\nTotal,17", [0, 1, 2, 3], [5, 7, 3, 2]),
        ('pay,n\n"$0 - $9,999",3\n"$10,000 - $19,999",4', [4999.5, 14999.5], [3, 4]),
        ("Klasse;Anzahl\n0,5 - 1,0;3\n1,0 - 1,5;4", [0.75, 1.25], [3, 4]),
        ("Bin,Frequency,Cumulative %\n30,3,60%\n20,2,100%\nMore,0,100%", [15, 25, 35], [2, 3, 0]),
        ("index,bin start,count\n0,10,3\n1,12,4\n2,14,5", [11, 13, 15], [3, 4, 5]),
        ("value,count,percent\n1,3,30%\n2,7,70%", [1, 2], [3, 7]),
        ("bin,10,20,30\ncount,3,1,0", [10, 20, 30], [3, 1, 0]),
        ("3,1,0,0\n", [0, 1, 2, 3], [3, 1, 0, 0]),
        ("count\n5", [0], [5]),
        ("frequency (Hz),power\n10,0.5\n20,3.1\n30,1.2", [10, 20, 30], [0.5, 3.1, 1.2]),
        ("m,m LOW,m HIGH,D(SIG)/DM,stat +,stat -\n1,0,2,5,1,-1\n4,2,6,3,1,-1", [1, 4], [10, 12]),
        ("low,high,f\n0,1,0.5\n1,3,0.25", [0.5, 2], [0.5, 0.5]),
        ("low,high,f\n0,1,0.75\n1,3,0.25", [0.5, 2], [0.75, 0.25]),
        ("# run 7\nMEAN\tSD\tKIND\n2\t1\tFR\n\n## HISTOGRAM\nsize\tcount\n1\t2\n3\t1\n4\t1",
         [1, 2, 3, 4], [2, 0, 1, 1]),
    ],
)  # fmt: skip
def test_bins_keep_their_units_and_are_put_in_order(text, positions, masses):
    histogram = only(text)
    assert histogram.layout == "line"
    assert histogram.axes[0].positions == pytest.approx(positions)
    assert histogram.masses.tolist() == masses


def test_compass_points_make_a_full_circle():
    rose = read("r,0-1,1-2,2+\nW,1,0,4\nN,2,5,0\nE,3,1,1")["0-1"]
    assert (rose.layout, rose.axes[0].labels) == ("circle", ("N", "E", "S", "W"))
    assert rose.masses.tolist() == [2, 3, 0, 1]


def test_words_are_categories_whether_counted_or_listed():
    for text in ("colour,n\nred,3\nblue,2", "colour\nred\nblue\nred\nred\nblue"):
        histogram = only(text)
        assert (histogram.layout, histogram.axes[0].labels) == ("categories", ("red", "blue"))
        assert histogram.masses.tolist() == [3, 2]


def test_a_hex_colour_is_no_comment():
    assert only("# pixels\ncolour,n\n#ff8000,3\n#000000,2").axes[0].labels == ("#ff8000", "#000000")


FRAME = pd.DataFrame({"a": [3, 1, 0, 0], "b": [0, 0, 1, 3]})


@pytest.mark.parametrize(
    "text",
    [
        "3,1,0,0\n0,0,1,3",
        "3,0\n1,0\n0,1\n0,3",
        "P,3,1,0,0\nQ,0,0,1,3",
        "3 1 0 0\n0 0 1 3",
        "P,,Q\n3,,0\n1,,0\n0,,1\n0,,3",
        "group,bin,count\na,0,3\na,1,1\nb,3,3\nb,2,1",
        FRAME.to_csv(),
        FRAME.T.to_csv(),
        FRAME.to_string(),
        *(FRAME.to_json(orient=way) for way in ("columns", "index", "split", "records")),
        FRAME.to_json(orient="records", lines=True),
    ],
)
def test_two_histograms_either_way_round(text):
    p, q = read(text.encode()).histograms
    assert (p.masses.tolist(), q.masses.tolist()) == ([3, 1, 0, 0], [0, 0, 1, 3])


def test_a_grid_bare_pivoted_or_long():
    masses = RANDOM.integers(0, 9, (4, 4))
    frame = pd.DataFrame(masses, [40, 30, 20, 10], [1.5, 2.5, 3.5, 4.5])
    assert only(frame.to_csv(header=False, index=False)).masses.tolist() == masses.tolist()
    long = frame.stack().rename_axis(["y", "x"]).rename("count").to_csv()
    for text in (frame.to_csv(), long):
        grid = only(text)
        assert grid.masses.tolist() == masses[::-1].tolist()
        assert [axis.positions[0] for axis in grid.axes] == [10, 1.5]


def test_measurements_are_samples_and_a_bell_is_counts():
    heights = RANDOM.normal(170, 9, 40).round(1)
    indexed = column("id,height", (f"{i},{h}" for i, h in enumerate(heights, 1)))
    for text in (column("height", heights), indexed):
        contents = read(text)
        assert contents.choices.kind == "samples"
        assert contents.samples[0].tolist() == heights.tolist()
    bell = np.histogram(RANDOM.normal(size=9999), 64)[0]
    assert only(column("", bell)).masses.tolist() == bell.tolist()


def test_samples_in_groups_of_unequal_length_and_with_gaps():
    grouped = read("arm,dose\na,1\nb,3\na,NA\nb,3\na,2\na,2", kind="samples")
    wide = read("a,b\n1,3\nNA,3\n2,\n2,", kind="samples")
    for contents in (grouped, wide):
        assert [h.masses.tolist() for h in contents.histograms] == [[1, 2, 0], [0, 0, 2]]
        assert 'Missing values in "a" (1)' in contents.how


def test_points_in_a_plane():
    points = RANDOM.normal(size=(50, 2))
    grid = only(column("x,y", (f"{x},{y}" for x, y in points)), bins=5)
    assert grid.masses.tolist() == np.histogram2d(*points.T, 5)[0].tolist()


COLLECTION = "name,label,bin0,bin1,bin2\na,cat,1,2,3\nb,dog,4,oops,6\nc,dog,7,8,9\nd,cat,1,-1,0"


def test_a_bad_row_is_named_and_costs_no_others():
    with pytest.raises(ValueError, match='"b" has "oops" in column "bin1"'):
        read(COLLECTION)
    contents = read(COLLECTION, skip_bad=True)
    assert (contents.names, contents.labels) == (["a", "c"], ("cat", "dog"))
    assert contents["c"].masses.tolist() == [7, 8, 9]
    assert [message[:3] for message in contents.skipped] == ['"b"', '"d"']


def test_a_numeric_label_is_no_bin():
    contents = read("label,0,1,2\n1,3,4,0\n0,1,1,1\n1,5,5,5\n0,1,0,0")
    assert contents.labels == ("1", "0", "1", "0")
    assert contents.histograms[0].masses.tolist() == [3, 4, 0]


def test_numbered_runs_beside_positions_are_histograms():
    frame = pd.DataFrame(RANDOM.integers(0, 9, (5, 12))).add_prefix("run")
    contents = read(frame.set_axis(range(10, 60, 10)).to_csv(index_label="size"))
    assert contents["run11"].masses.tolist() == frame["run11"].tolist()
    with pytest.raises(Ambiguous, match="orientation="):
        read(frame.to_csv(index=False))


def test_a_third_histogram_is_not_taken_for_positions():
    assert read("P,Q,R\n3,0,5\n1,0,2\n0,4,7").names == ["P", "Q", "R"]


SHEET = "T,,Bins,Frequency,Bins,Frequency\n20,,20,2,30,3\n25,,30,3,20,2\n30,,More,0,More,0\n22"
AGES = "Year;Age 0 to 2;Age 3;Age 4 to 9;Total;Age 0 to 3\n2023;4;1;5;10;5\n2024;1;1;1;3;2"


@pytest.mark.parametrize(
    ("text", "option", "value", "masses"),
    [
        ("a\n2\n4\n4", "kind", "counts", [2, 4, 4]),
        ("a\n2\n4\n4", "kind", "samples", [1, 0, 2]),
        ("low,high,f\n0,1,2.5\n1,3,1.5", "kind", "density", [2.5, 3]),
        ("x;count\n1;1.200\n2;7", "decimal", ",", [1200, 7]),
        ("x\tcount\n1\t1,200\n2\t7", "decimal", ",", [1.2, 7]),
        ("count\n1,5\n2,5", "decimal", ",", [1.5, 2.5]),
        (SHEET, "table", "Bins, Frequency", [2, 3, 0]),
        (SHEET, "table", 3, [2, 3, 0]),
        (AGES, "columns", "Age 0 to 2..Age 4 to 9", [4, 1, 5]),
        ("observed count,expected\n3,2\n1,4\n0,1", "positions", "none", [3, 1, 0]),
        ("a,b\n1,0\n2,0\n7,3", "positions", "none", [1, 2, 7]),
    ],
)
def test_ambiguity_names_the_option_that_settles_it(text, option, value, masses):
    with pytest.raises(Ambiguous, match=f"{option}=") as raised:
        read(text)
    assert raised.value.option == read(text, guess=True).doubts[0].option == option
    assert read(text, **{option: value}).histograms[0].masses.tolist() == masses


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "empty"),
        ("bin,count\n", "no rows of data"),
        ("a,b\nx,y", "no numbers"),
        ("bin,count\n1,3\n2,-4", '"-4" in row 3'),
        ("bin,count\n1,n/a\n2,4", '"n/a" in row 2'),
        ("bin,count\n1,3\n2,#DIV/0!\n3,1", '"#DIV/0!" in row 3'),
        ("bin,count\n,3\n2,4\n3,1", "nothing in row 2"),
        ("count\nabout 3\n0\n4", '"about 3" in row 2'),
        ("size,n\nBelow 5,about 3\n5-9,4\n10-14,1", '"about 3" in row 2'),
        ("bin,count\n1,3\n1,4", "bin 1 more than once"),
        ("size,n\n0-10,3\n5-15,4", "overlap"),
        ("size,n\n0-10,3\n10-20,4\nlarge,1", '"large" is not an interval'),
        ("bin,count\n1,3\n2,1,200\n3,4", "Row 3 has more cells"),
    ],
)
def test_bad_input_names_its_cause(text, message):
    with pytest.raises(ValueError, match=message):
        read(text)


def test_a_matrix_with_or_without_names():
    matrix = [[0, 1, 2, 3], [1, 0, 1, 2], [2, 1, 0, 1], [3, 2, 1, -0.5]]
    frame, named = pd.DataFrame(matrix), pd.DataFrame(matrix, list("abcd"), list("abcd"))
    bare = frame.to_csv(header=False, index=False)
    for text in (bare, frame.to_csv(), named.to_csv(), named.to_csv(index=False)):
        assert read_matrix(text).tolist() == matrix
    with pytest.raises(ValueError, match="Row 2 has nothing"):
        read_matrix("0,1\n1,")
