"""The right-hand side of a screen: controls, drawing, figures and numbers that follow them."""

import html
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import streamlit as st

from explorer.app import state
from explorer.app.blocks.chart import chart
from explorer.app.blocks.controls import bound, slider
from explorer.app.blocks.editors import editors
from explorer.app.blocks.text import errors_shown, literal, show_noted
from explorer.app.lessons.controls import Control
from explorer.app.lessons.figures import FIGURES
from explorer.app.lessons.numbers import number, short
from explorer.app.lessons.scene import Scene
from explorer.app.workspace import Workspace

#: In pixels: what the drawing and the figures share, so that a screen fits 1366 x 768.
ROOM = 490
CONTROLS_ROW = 70
MAX_OPTIONS_IN_A_ROW = 6
PLAIN_FIGURES = ("histograms", "binning", "triangle", "swatches")


@dataclass
class Bench:
    """One visitor's changes to one section. Their drawing on Compare is elsewhere."""

    start: Scene
    workspace: Workspace
    values: dict[str, Any] = field(default_factory=dict)

    @property
    def scene(self) -> Scene:
        values = self.start.values | self.values
        return replace(self.start, drawing=self.workspace.scenario, values=values)

    def set(self, name: str, value: Any) -> None:
        """An emptied box goes back to the start, and a typed number stays within the slider."""
        control = self.start.controls[name]
        if value is None:
            self.values.pop(name, None)
            return
        value = control.nearest(value) if control.span else value
        self.scene.at(**{name: value})  # raises before anything has changed
        self.values[name] = value

    def reset(self) -> None:
        self.workspace, self.values = Workspace(self.start.drawing), {}


@st.fragment
def show(start: Scene, key: str, caption: str) -> None:
    benches = st.session_state.setdefault("lesson-benches", {})
    if key not in benches or benches[key].start is not start:
        benches[key] = Bench(start, Workspace(start.drawing))
    bench = benches[key]
    scene, setup = bench.scene, start.setup
    if start.controls:
        with st.container(key="lesson-controls", horizontal=True, gap="medium"):
            for name, control in start.controls.items():
                _control(bench, scene, name, control, f"lesson-{key}-{name}")
    room = ROOM - CONTROLS_ROW * _rows(list(start.controls.values()))
    drawn = (200 if setup.figures else 400) * setup.draw
    if setup.draw:
        editors(bench.workspace, key=f"lesson-{key}-editors", height=drawn)
    for name, height in zip(setup.figures, _heights(setup.figures, room - drawn), strict=True):
        with errors_shown():
            figure = FIGURES[name](scene, height).update_layout(font_size=15)
            chart(figure, f"lesson-{key}-figure-{name}", f"{caption}: {name.replace('_', ' ')}")
    st.html(f'<dl class="lesson-numbers">{"".join(_tile(scene, n) for n in setup.show)}</dl>')
    with st.container(horizontal=True):
        st.button("Start again", icon=":material/restart_alt:", on_click=bench.reset)
        if setup.compare and st.button("Open in Compare", icon=":material/open_in_new:"):
            state.open_in_compare(scene.scenario, caption)
    show_noted()


def _rows(controls: list[Control]) -> int:
    """Two controls share a row, unless one is a long run of options."""
    return len(controls) if any(len(each.options) > 3 for each in controls) else bool(controls)


def _heights(figures: list[str], room: int) -> list[int]:
    """Plain figures need less room than the others."""
    weights = [2 if name in PLAIN_FIGURES else 3 for name in figures]
    return [max(room * weight // sum(weights), 160) for weight in weights]


def _control(bench: Bench, scene: Scene, name: str, control: Control, key: str) -> None:
    change, label, options = partial(bench.set, name), literal(control.label), control.options
    if control.span:
        with st.container(key=f"slider-{key}"):
            slider(control.label, scene[name], control.span, change, key=key)
    elif options:
        tied = bound(key, scene[name], change)
        tied["format_func"] = options.__getitem__
        if len(options) > MAX_OPTIONS_IN_A_ROW:
            st.selectbox(label, list(options), **tied)
        else:
            st.segmented_control(label, list(options), required=True, **tied)
    elif control.is_color:
        st.color_picker(label, **bound(key, scene[name], change))
    else:
        st.toggle(label, **bound(key, bool(scene[name]), change))


def _tile(scene: Scene, name: str) -> str:
    shown = number(scene, name)
    label, note = html.escape(shown.label), html.escape(shown.note)
    value = f'<dd data-distance="{name}" data-value="{shown.value!r}">{short(shown.value)}</dd>'
    return f"<div><dt>{label}</dt>{value}<dd><small>{note}</small></dd></div>"
