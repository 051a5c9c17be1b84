"""Tables of many histograms: rows of the wrong length, and labels."""

import numpy as np
import pandas as pd
import pytest

from explorer.data import read, read_matrix


def frame(rows=30, **details):
    masses = np.random.default_rng(0).integers(0, 99, (rows, 32))
    bins = {f"bin_{n}": column for n, column in enumerate(masses.T)}
    return pd.DataFrame({"id": [f"s{n}" for n in range(rows)], **details, **bins})


def spoilt(text, line, change):
    lines = text.splitlines()
    lines[line - 1] = change(lines[line - 1])
    return "\n".join(lines)


CHANGES = {
    "one more": lambda line: line + ",4",
    "two more": lambda line: line + ",4,5",
    "a comma in the name": lambda line: line.replace(",", ", Jr,", 1),
    "cut": lambda line: line.rsplit(",", 9)[0],
}


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize(("rows", "bad"), [(30, 0), (30, 7), (1500, 3), (1500, 700), (1500, 1499)])
def test_a_row_of_the_wrong_length_is_named_and_costs_only_itself(change, rows, bad):
    table = frame(rows, group=["a", "b"] * (rows // 2))
    text = spoilt(table.to_csv(index=False), bad + 2, CHANGES[change])
    contents, good = read(text, skip_bad=True), table.drop(bad)
    assert np.array_equal([each.masses for each in contents.histograms], good.iloc[:, 2:])
    assert contents.labels == tuple(good["group"])
    with pytest.raises(ValueError, match=rf'Row {bad + 2} \("s{bad}"\)'):
        read(text)


@pytest.mark.parametrize("change", ["two more", "cut"])
def test_with_no_header_most_rows_set_the_length(change):
    table = frame().iloc[:, 1:]
    text = spoilt(table.to_csv(index=False, header=False), 8, CHANGES[change])
    contents = read(text, kind="counts", orientation="rows", skip_bad=True)
    assert np.array_equal([each.masses for each in contents.histograms], table.drop(7))
    assert contents.skipped[0].startswith("Row 8 ")


@pytest.mark.parametrize("change", ["one more", "two more", "cut"])
def test_with_histograms_in_columns_such_a_row_is_an_error(change):
    with pytest.raises(ValueError, match="Row 5 "):
        read(spoilt(frame().set_index("id").T.to_csv(), 5, CHANGES[change]), skip_bad=True)


def test_a_matrix_with_a_long_row_is_an_error():
    with pytest.raises(ValueError, match="Row 3 has more cells"):
        read_matrix("x,a,b,c\na,0,1,2\nb,1,0,1,7\nc,2,1,0")


def test_a_blank_last_cell_is_still_an_empty_bin():
    assert read("id,bin0,bin1,bin2\na,1,2,\nb,1,2,3\nc,0,1,2")["a"].masses.tolist() == [1, 2, 0]


@pytest.mark.parametrize("labels", ["ABC", [1, 2, 3], ["Site 1", "Site 2", "Site 3"]])
@pytest.mark.parametrize("label", [None, "scanner"])
@pytest.mark.parametrize("turned", [False, True])
def test_labels_are_found_and_named_either_way_round(labels, label, turned):
    table = frame(scanner=list(labels) * 10, age=range(50, 20, -1))
    text = table.set_index("id").T.to_csv() if turned else table.to_csv(index=False)
    contents = read(text, label=label)
    assert contents.names == list(table["id"])
    assert contents.labels == tuple(map(str, table["scanner"]))
    assert np.array_equal([each.masses for each in contents.histograms], table.iloc[:, 3:])
    assert 'The labels are in "scanner".' in contents.how
    assert 'left out: "age".' in contents.how
    with pytest.raises(ValueError, match=r'column "site", only .*"scanner"'):
        read(text, label="site")


@pytest.mark.parametrize("header", ["low,high,count", "low,high,pupils"])
def test_counts_may_lie_between_their_bins_ends(header):
    (histogram,) = read(f"{header}\n0,10,3\n10,20,12\n20,30,25").histograms
    assert histogram.masses.tolist() == [3, 12, 25]


def test_headings_in_capitals_read_alike_and_near_twins_are_pointed_out():
    contents = read("NAME,CLASS,BIN0,BIN1,BIN2\na,cat,1,2,3\nb,Cat,4,5,6\nc,dog,7,8,9\nd,dog,1,0,0")
    assert contents["b"].masses.tolist() == [4, 5, 6]
    assert '"cat" is kept apart' in contents.how


def test_a_column_with_no_values_is_pointed_out():
    assert 'no values: "after"' in read("bin,before,after\n1,3,\n2,4,\n3,0,").how
