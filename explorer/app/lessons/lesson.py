"""A lesson's Markdown file, read into sections."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path

import msgspec

from explorer.app.blocks.text import WORD_JOINER
from explorer.app.lessons.figures import FIGURES
from explorer.app.lessons.numbers import number, short
from explorer.app.lessons.scene import Scene
from explorer.app.lessons.setup import Setup, named
from explorer.metrics.lazy import lazy

FENCE = re.compile(r"^(```.*?^```)[ \t]*$", re.MULTILINE | re.DOTALL)
SETUP = re.compile(r"^```toml[ \t]*\n(.*?)^```[ \t]*$", re.MULTILINE | re.DOTALL)
#: `{{emd}}`, or with other values than the starting ones, `{{emd | shift = 4, threshold = 2}}`.
PLACEHOLDER = re.compile(r"\{\{\s*([a-z]\w+)\s*(?:\|([^{}]*))?\}\}")


@dataclass(frozen=True, eq=False)
class Section:
    """One screen. Its numbers are worked out when it is first shown."""

    title: str
    source: str
    path: Path

    @lazy
    def scene(self) -> Scene | None:
        """Where the figure starts, or None for a section that is only text."""
        blocks = SETUP.findall(self.source)
        if len(blocks) > 1:
            raise ValueError("A section takes one toml block.")
        if not blocks:
            return None
        try:
            setup = Setup.parse(blocks[0])
        except msgspec.DecodeError as error:
            raise ValueError(f"Its toml block is wrong: {error}") from None
        for name in setup.figures:
            named(FIGURES, name, "figure")
        scene = Scene.starting(setup, self.path.parent)
        for name in setup.show:
            number(scene, name)
        scene.controls  # noqa: B018  (raises if one does not exist)
        return scene

    @lazy
    def parts(self) -> tuple[str, str, str]:
        """The text, the question and its answer, as Markdown with the numbers filled in."""
        text, subsections = _split(PLACEHOLDER.sub(self._fill, SETUP.sub("", self.source)), "###")
        question, answer = (dict(subsections).get(name, "") for name in ("Predict", "Answer"))
        if bool(question) != bool(answer):
            raise ValueError("### Predict and ### Answer go together.")
        others = [f"### {h}\n{body}" for h, body in subsections if h not in ("Predict", "Answer")]
        return "\n\n".join([text, *others]), question, answer

    def _fill(self, placeholder: re.Match[str]) -> str:
        if self.scene is None:
            raise ValueError(f"{placeholder[0]} needs a toml block in its section.")
        try:
            values = tomllib.loads(f"at = {{{' '.join((placeholder[2] or '').split())}}}")["at"]
        except tomllib.TOMLDecodeError:
            raise ValueError(f"In {placeholder[0]}, write name = value after the bar.") from None
        text = short(number(self.scene.at(**values), placeholder[1]).value)
        # Markdown would take "30. " at the start of a line for an item of a list.
        starts_line = placeholder.string[placeholder.start() - 1 : placeholder.start()] in "\n"
        return WORD_JOINER * (starts_line and text.isdigit()) + text


@dataclass(frozen=True, eq=False)
class Lesson:
    title: str
    summary: str
    sections: tuple[Section, ...]

    @classmethod
    def read(cls, path: Path) -> "Lesson":
        _, titled = _split(path.read_text("utf-8-sig"), "#")
        if len(titled) != 1:
            raise ValueError("A lesson needs one title: a line that starts with '# '.")
        ((title, body),) = titled
        summary, sections = _split(body, "##")
        if not sections:
            raise ValueError("A lesson needs a section: a line that starts with '## '.")
        return cls(title, summary, tuple(Section(*each, path) for each in sections))


def _split(text: str, marks: str) -> tuple[str, list[tuple[str, str]]]:
    """What precedes the first heading of a level, then each heading with what follows it."""
    code = [block.span() for block in FENCE.finditer(text)]
    headings = [
        found
        for found in re.finditer(rf"^{marks} +(.+)$", text, re.MULTILINE)
        if not any(start < found.start() < end for start, end in code)
    ]
    ends = [*(heading.start() for heading in headings), len(text)]
    return text[: ends[0]].strip(), [
        (heading[1].strip(), text[heading.end() : end].strip())
        for heading, end in zip(headings, ends[1:], strict=True)
    ]
