"""The lessons that come with the app, and those in a lecturer's own folder."""

import os
import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from explorer.app.lessons.lesson import Lesson

BUILT_IN = Path(__file__).parent / "texts"
FOLDER_VARIABLE = "HISTOGRAM_EXPLORER_LESSONS"


@dataclass(frozen=True)
class Library:
    #: By slug, in the order of their files' names.
    lessons: dict[str, Lesson]
    #: For each file or folder that could not be read, why.
    faults: list[str]


def library() -> Library:
    """Every lesson. A file is read again once it changes, so an author need only reload."""
    paths, faults = sorted(BUILT_IN.glob("*.md")), []
    if own := os.environ.get(FOLDER_VARIABLE):
        folder = Path(own).expanduser()
        paths += sorted(path for path in folder.glob("*.md") if not path.name.startswith("."))
        if not folder.is_dir():
            faults.append(f"{FOLDER_VARIABLE} does not name a folder.")
    lessons = {}
    for path in sorted({slug(path): path for path in paths}.values(), key=_place):
        try:
            lessons[slug(path)] = _read(path, path.stat().st_mtime_ns)
        except UnicodeDecodeError:
            faults.append(f"{path.name}: Save it as UTF-8 text.")
        except OSError as error:
            faults.append(f"{path.name}: {error.strerror}.")
        except ValueError as error:
            faults.append(f"{path.name}: {error}")
    return Library(lessons, faults)


def slug(path: Path) -> str:
    """The lesson's name in its link: the file's name without a leading number.

    >>> slug(Path("07-earth-mover.md"))
    'earth-mover'
    """
    return re.sub(r"^\d+[a-z]?-(?=.)", "", path.stem)


def _place(path: Path) -> tuple[float, str]:
    number = re.match(r"\d+", path.name)
    return float(number[0] if number else "inf"), path.name


@lru_cache(maxsize=256)
def _read(path: Path, modified: int) -> Lesson:
    return Lesson.read(path)
