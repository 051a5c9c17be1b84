"""docs/topics.md leaves out no topic of the two sources, and points only at what exists."""

import pkgutil
import re
from pathlib import Path

import pytest

from explorer.app.lessons.lesson import Lesson
from explorer.app.lessons.library import BUILT_IN

DOCS = Path(__file__).parents[3] / "docs"
TUTORIAL, APPENDIX, CORRECTIONS = (
    [line.split(" | ") for line in part.splitlines() if line.startswith("| ") and "[" in line]
    for part in (DOCS / "topics.md").read_text("utf-8").split("\n## ")[1:]
)
SECTIONS = {
    f"{number}.{step}": section
    for number, path in enumerate(sorted(BUILT_IN.glob("*.md")), start=1)
    for step, section in enumerate(Lesson.read(path).sections, start=1)
}

# A word for each subject of the sources, in their order: headings, named ideas and cited authors.
IN_TUTORIAL = """metric, triangle inequality, semi-metric, Minkowski, Kullback-Leibler, empty bin,
Jensen-Shannon, Taylor series, χ², large bins, bin-to-bin, robustness, distinctiveness, cross-bin,
quadratic form, Mahalanobis, linear, Hafner, semidefinite, learning, Quadratic-Chi,
similarity-matrix-quantisation, sparseness, O(SK), 0/0, clamp, EMD, partial, EMD-hat, Orlin,
Rosenfeld, Melter, Okada, Gudmundsson, Monge sequence, combining, Charikar, Thaper, distortion,
Grauman, Lazebnik, Shirdhonkar, Khot, Krauthgamer, Schechtman, outlier, thresholded, sparse, Ruzon,
exponent, SIFT, CIEDE2000, Rigg, Sharma, yellow, colour images, Berlin, Weijer, over-saturated,
invariance, open questions, notebooks"""
IN_APPENDIX = """city block, Euclidean, Chebyshev, Canberra, Lorentzian, non-intersection,
Czekanowski, Hellinger, squared chord, Bhattacharyya, Matusita, cosine, Jaccard, Dice, squared χ²,
Pearson, Neyman, Kullback-Leibler, Jeffreys, Rubner, Cha-Srihari, metrics"""


def linked(row):
    return re.findall(r"\[(\d+\.\d+) (.+?)\]\((.+?)\)", row[1])


def words(row):
    sections = [SECTIONS[number] for number, _, _ in linked(row)]
    return " ".join(" ".join(f"{s.title} {s.source}" for s in sections).lower().split())


@pytest.mark.parametrize(("rows", "subjects"), [(TUTORIAL, IN_TUTORIAL), (APPENDIX, IN_APPENDIX)])
def test_each_subject_has_a_row_whose_lesson_speaks_of_it(rows, subjects):
    missing = [
        subject
        for subject in re.split(r",\s+", subjects.lower())
        if not any(subject in row[0].lower() and subject in words(row) for row in rows)
    ]
    assert not missing


def test_each_equation_of_the_appendix_has_a_row():
    numbers = re.findall(r"\((\d+)a\)", " ".join(row[0] for row in APPENDIX))
    assert sorted(map(int, numbers)) == list(range(1, 14))


def test_rows_point_at_real_sections_and_functions():
    for row in TUTORIAL + APPENDIX + CORRECTIONS:
        for number, title, path in linked(row):
            assert SECTIONS[number].title == title
            assert (DOCS / path).samefile(SECTIONS[number].path)
        names = re.findall(r"`(.+?)`", row[2])
        assert names and all(callable(pkgutil.resolve_name(f"explorer.{name}")) for name in names)


def test_every_section_has_a_row():
    assert {number for row in TUTORIAL + APPENDIX for number, _, _ in linked(row)} == set(SECTIONS)


def test_the_corrections_are_those_that_the_lessons_make():
    making = {number for number, each in SECTIONS.items() if "**A correction.**" in each.source}
    assert {number for row in CORRECTIONS for number, _, _ in linked(row)} == making
    assert len(making) == 6
