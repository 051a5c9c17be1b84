"""The same table, saved in many ways, reads the same; and too large a file is refused."""

import io
import json
import zipfile

import numpy as np
import openpyxl
import pytest

from explorer.data import read
from explorer.data.tables import document
from explorer.data.tables.files import delimited, formats
from explorer.metrics import TooLarge

CLEAN = "position,before,after\n0.5,1200,3\n1.5,2500.5,40\n2.5,30,0\n"
COLUMNS = {"position": [0.5, 1.5, 2.5], "before": [1200, 2500.5, 30], "after": [3, 40, 0]}
ROWS = [list(COLUMNS), *map(list, zip(*COLUMNS.values(), strict=True))]


def saved(save, *arguments, **named):
    save(file := io.BytesIO(), *arguments, **named)
    return file.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return saved(book.save)


VARIANTS = {
    "windows": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "old mac": CLEAN.replace("\n", "\r"),
    "utf-16 tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "cp1252": ("Größe der Körner\n" + CLEAN).encode("cp1252"),
    "aligned": CLEAN.replace(",", "   "),
    "markdown": "|position|before|after|\n|---|---|---|\n|0.5|1200|3|\n|1.5|2500.5|40|\n|2.5|30|0|",
    "fenced": f"```csv\n{CLEAN}```",
    "german": "sep=;\nposition;before;after\n0,5;1.200;3\n1,5;2.500,5;40\n2,5;30;0",
    "french": "position;before;after\n0,5;1\u202f200;3 %\n1,5;2\xa0500,5;40 %\n2,5;30;0 %",
    "thousands": CLEAN.replace("1200", '"1,200"').replace("2500.5", '"2,500.5"'),
    "full width": CLEAN.replace("1200", "１２００"),
    "titles": f"Report 2021,,\n,,\n# by hand\n{CLEAN}\nSource: the lab",
    "details": f"Exposure,20\nGain,3\n{CLEAN}",
    "units": "Values,,\n" + CLEAN.replace("after\n", "after\nmm,-,-\n"),
    "gaps": CLEAN.replace("3\n", "3\n  \n,,\n") + ",,\n",
    "total": CLEAN + "Total,3730.5,43",
    "unnamed total": CLEAN + ",3730.5,43",
    "extras": ",position,before,after,note\n0,0.5,1200,3,ok\n1,1.5,2500.5,40,ok\n2,2.5,30,0,",
    "json": json.dumps(COLUMNS, indent=1),
    "npz": saved(np.savez_compressed, **COLUMNS),
    "npy": saved(np.save, np.rec.fromarrays(COLUMNS.values(), names=list(COLUMNS))),
    "xlsx": workbook(About=[["Made by hand"], ["Second line"]], Data=[["Title"], [], *ROWS]),
}  # fmt: skip


@pytest.mark.parametrize("variant", VARIANTS)
def test_reads_like_the_clean_file(variant):
    contents = read(VARIANTS[variant])
    assert contents.names == ["before", "after"]
    for histogram in contents.histograms:
        assert histogram.masses.tolist() == COLUMNS[histogram.name]
        assert histogram.axes[0].positions.tolist() == COLUMNS["position"]


def test_a_path_names_its_one_histogram(tmp_path):
    (path := tmp_path / "blobs é.CSV").write_text("size,count\n−1,3\n0,4", encoding="utf-8")
    (histogram,) = read(path).histograms
    assert (histogram.name, histogram.axes[0].positions.tolist()) == ("blobs é", [-1, 0])


def test_numpy_histogram_output():
    counts, edges = np.histogram([0, 1, 1, 4], [0, 1, 3, 4])
    as_json = json.dumps([counts.tolist(), edges.tolist()]).encode()
    for data in (saved(np.savez, counts, edges), saved(np.savez, hist=counts, bins=edges), as_json):
        (histogram,) = read(data).histograms
        assert histogram.masses.tolist() == [1, 2, 1]
        assert histogram.axes[0].edges.tolist() == [0, 1, 3, 4]


def test_two_sheets_or_arrays_are_p_and_q():
    book = workbook(P=[["bin", "count"], [1, 3], [2, 4]], Q=[["bin", "count"], [2, 1], [3, 1]])
    assert [h.masses.tolist() for h in read(book).histograms] == [[3, 4, 0], [0, 1, 1]]
    assert read(book, table="Q").histograms[0].masses.tolist() == [1, 1]
    cubes = read(saved(np.savez, p=np.ones((2, 3, 4)), q=np.zeros((2, 3, 4))))
    assert (cubes.names, cubes["q"].shape) == (["p", "q"], (2, 3, 4))


def test_a_formula_that_failed_is_no_empty_bin():
    with pytest.raises(ValueError, match='"#DIV/0!" in row 3'):
        read(workbook(Data=[["bin", "count"], [1, 3], [2, "#DIV/0!"], [3, 1]]))


@pytest.mark.parametrize("turned", [False, True])
def test_a_cut_row_in_a_workbook_is_named_as_in_text(turned):
    rows = [["", *(f"bin{n}" for n in range(5))], *([name, 1, 2, 3, 4, 5] for name in "abcde")]
    rows = [list(row) for row in (zip(*rows, strict=True) if turned else rows)]
    del rows[2][3:]
    for data in (workbook(Data=rows), "\n".join(",".join(map(str, row)) for row in rows)):
        with pytest.raises(ValueError, match=r"Row 3 .*ends before the last"):
            read(data)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_few_letters_are_enough_for_any_encoding(encoding):
    contents = read("µm,°C,é\n1–2,3,4\n2–3,5,6".encode(encoding))
    assert (contents.names, contents["é"].axes[0].positions.tolist()) == (["°C", "é"], [1.5, 2.5])


def test_nothing_is_unpickled():
    objects = np.array([{}])
    for data in (saved(np.save, objects), saved(np.savez, objects)):
        with pytest.raises(ValueError, match="pickled"):
            read(data)


@pytest.mark.parametrize("ending", ["", "Total;0;0\n", "\n\nSource: the lab\n", "# done\n"])
@pytest.mark.parametrize("mark", ".,")
def test_a_long_file_reads_as_a_short_one_would(ending, mark):
    values = np.random.default_rng(0).random(8000) * 2000
    lines = [f"{index};{value};{index % 7 or ''}" for index, value in enumerate(values)]
    values[7000], lines[7000] = 1234.5, "7000;1 234.5;"
    text = ("A title\n\nbin;p;q\n" + "\n".join(lines) + "\n" + ending).replace(".", mark)
    assert len(text) > delimited.BULK_BYTES
    p, q = read(text).histograms
    assert p.masses.tolist() == values.tolist()
    assert q.masses.tolist() == [index % 7 for index in range(8000)]


def test_a_long_file_in_aligned_columns():
    counts = np.random.default_rng(0).integers(0, 10**6, 9000)
    text = "".join(f"{index:8} {count:9} \r\n" for index, count in enumerate(counts))
    assert read(text).histograms[0].masses.tolist() == counts.tolist()


def test_a_long_file_names_its_bad_row():
    lines = [str(value) for value in np.random.default_rng(0).normal(size=9000)]
    lines[8000], lines[8500] = "", "NA"
    assert read("\n".join(lines)).histograms[0].masses.sum() == 8998
    for bad in ("oops", "inf"):
        with pytest.raises(ValueError, match=f'"{bad}" in row 8901'):
            read("\n".join([*lines[:8900], bad, *lines[8900:]]))


def test_pieces_of_any_size_read_as_the_whole_does(monkeypatch):
    random = np.random.default_rng(0)
    groups = random.choice(["1", "2", "a", '"b,\nc"'], 900)
    values = [random.choice(["NA", "", '"1,200"']) if v > 2 else v for v in random.normal(size=900)]
    rows = (f"{group},{value}" for group, value in zip(groups, values, strict=True))
    text = "\n".join(["group,value", *rows, "Source: the lab"])
    whole = read(text, kind="samples")
    for name, size in {"BULK": 0, "HEAD": 99, "PIECE": 700, "COLUMN": 0, "TAIL": 50}.items():
        monkeypatch.setattr(delimited, f"{name}_BYTES", size)
    pieces = read(text, kind="samples")
    assert (len(pieces.names), pieces.names, pieces.how) == (4, whole.names, whole.how)
    assert all(map(np.array_equal, pieces.samples, whole.samples))


def test_limits_are_named(monkeypatch, tmp_path):
    monkeypatch.setattr(formats, "MAX_UNPACKED_BYTES", 50_000)
    with pytest.raises(TooLarge, match="unpacked bytes are past the limit of 50,000"):
        read(saved(np.savez_compressed, np.zeros(10_000)))
    monkeypatch.setattr(document, "MAX_FILE_BYTES", 10)
    (path := tmp_path / "long.csv").write_text(CLEAN)
    with pytest.raises(TooLarge, match="limit of 10"):
        read(path)


def test_a_small_file_cannot_ask_for_a_huge_sheet():
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = 1
    for data in (saved(book.save), b"1," * 20_000 + b"\n1" * 20_000):
        with pytest.raises(TooLarge, match="cells"):
            read(data)


def test_other_files_are_refused_clearly():
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("a.txt", "1")
    noise = np.random.default_rng(0).bytes(500)
    for data in (
        file.getvalue(),
        VARIANTS["xlsx"][:900],
        VARIANTS["npy"][:-9],
        b'{"a": [1,',
        noise,
    ):
        with pytest.raises(ValueError, match=r"cannot be read|not text"):
            read(data)


def test_long_arrays_in_an_archive_count_as_rows_not_columns():
    samples = np.random.default_rng(0).normal(size=2**21 + 1)
    data = saved(np.savez, before=samples, after=samples[:1000].astype(np.float32))
    assert [each.masses.sum() for each in read(data).histograms] == [samples.size, 1000]
