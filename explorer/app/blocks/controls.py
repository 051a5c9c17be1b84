"""Controls that show a value kept elsewhere, and report changes to it."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import streamlit as st

from explorer.app import previews
from explorer.app.blocks.text import errors_noted
from explorer.app.workspace import Workspace
from explorer.editor.in_streamlit import Component, Message
from explorer.metrics import Parameter

Value = TypeVar("Value")

_SLIDER = Component("explorer.app.blocks", "slider")


def bound(key: str, value: Any, on_change: Callable[[Any], object]) -> dict[str, Any]:
    """Keyword arguments that make a Streamlit widget show `value` and report to `on_change`."""
    # At every run: a widget whose code is still loading misses a value that is sent only once.
    st.session_state[key] = value

    def report() -> None:
        with errors_noted():
            on_change(st.session_state[key])

    return {"key": key, "on_change": report}


def choice(
    label: str,
    options: Mapping[Value, str],
    value: Value,
    on_change: Callable[[Value], object],
    *,
    key: str,
    help: str,
) -> None:
    """One of a few options, all in view."""
    st.segmented_control(
        label,
        list(options),
        format_func=options.__getitem__,
        required=True,
        help=help,
        width="stretch",
        **bound(
            key, value if value in options else None, lambda new: new is None or on_change(new)
        ),
    )


def slider(
    label: str,
    value: float | None,
    span: tuple[float, float, float],
    on_change: Callable[[Any], object],
    *,
    key: str,
    help: str = "",
    automatic: float = 0.0,
    token: str | None = None,
) -> None:
    """A slider over (start, stop, step) that reports during the drag.

    Any number can be typed beside it, and an emptied box gives None, which stands at `automatic`.
    """

    def report(message: Message) -> None:
        st.session_state[f"{key}-answered"] = message["id"]
        with errors_noted():
            on_change(message["value"])

    start, stop, step = (float(f"{number:.12g}") for number in span)
    data = {
        "token": token,
        "label": label,
        "help": help,
        "value": value,
        "position": automatic if value is None else value,
        "placeholder": "auto" if value is None else "",
        "answered": st.session_state.get(f"{key}-answered"),
    }
    _SLIDER.show(key, data | {"start": start, "stop": stop, "step": step}, report)


def parameter_control(workspace: Workspace, parameter: Parameter, *, key: str) -> None:
    """The control that suits a parameter, tied to the workspace's settings."""
    scenario, label, help = workspace.scenario, parameter.label, parameter.help
    value = scenario.settings.value(parameter.name)

    def change(value: object) -> None:
        workspace.change(**{parameter.name: parameter.default if value is None else value})

    if isinstance(parameter.default, bool):
        st.toggle(label, help=help, **bound(key, bool(value), change))
    elif parameter.choices:
        options = {number: name for name, number in parameter.choices.items()}
        choice(label, options, value, change, key=key, help=help)
    else:
        span = scenario.span(parameter)
        help += f" Left empty, it is {parameter.automatic}." if parameter.automatic else ""
        token = previews.offer(
            key, lambda shown, sent: shown.changed(**{parameter.name: sent["value"]})
        )
        middle = (span[0] + span[1]) / 2
        slider(label, value, span, change, key=key, help=help, automatic=middle, token=token)
