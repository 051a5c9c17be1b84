"""The table of distances, and the card that opens from each of its names."""

import streamlit as st

from explorer.analysis import measure
from explorer.app import previews
from explorer.app.blocks.text import literal
from explorer.data import Scenario
from explorer.data.numbers import readable
from explorer.editor.in_streamlit import Component, Message
from explorer.metrics import Axiom, Distance, find

_TABLE = Component("explorer.app.blocks", "table")

AXIOMS = {
    Axiom.NON_NEGATIVITY: "never negative",
    Axiom.IDENTITY: "0 only when P = Q",
    Axiom.SYMMETRY: "symmetric",
    Axiom.TRIANGLE: "triangle inequality",
}


def table(scenario: Scenario, *, key: str) -> None:
    asked = f"{key}-asked"
    previews.show(_TABLE, key, scenario, _rows, lambda row: st.session_state.update({asked: row}))
    if clicked := st.session_state.pop(asked, None):
        distance = find(clicked["name"])
        st.dialog(distance.title, width="medium")(_card)(distance, scenario)


def _rows(scenario: Scenario) -> Message:
    rows = [
        {
            "name": reading.distance.name,
            "title": reading.distance.title,
            "family": reading.distance.family.value,
            "summary": reading.distance.summary,
            "text": readable(reading.value),
            "exact": repr(float(reading.value)),
            "units": reading.units,
            "note": reading.note,
        }
        for reading in measure(scenario)
    ]
    return {"rows": rows}


def _card(distance: Distance, scenario: Scenario) -> None:
    st.write(distance.summary)
    st.latex(distance.formula)
    low, high = (readable(end).rstrip("0").rstrip(".") or "0" for end in distance.range)
    try:
        proved = distance.proved_axioms(**scenario.arguments(distance))
    except ValueError:  # too large to check, or lacking its matrix
        proved = distance.axioms
    kept = [words for axiom, words in AXIOMS.items() if axiom in proved]
    others = [words for axiom, words in AXIOMS.items() if axiom not in proved]
    facts = {
        "Range": f"{low} to {high}" + (", where higher is closer" * distance.is_similarity),
        "Units": distance.units or "none",
        "Input": "scaled to unit mass" if distance.scales_input else "as given",
        "Proved for these settings": ", ".join(kept) + (": a metric" if not others else ""),
        "Not guaranteed": ", ".join(others),
        "Note": distance.proviso,
        "Source": distance.source,
    }
    lines = [f"- **{name}:** {literal(fact)}" for name, fact in facts.items() if fact]
    lines += [f"- **In {library}:** {relation}" for library, relation in distance.namesakes.items()]
    st.markdown("\n".join(lines))
    st.code(f"explorer.metrics.{distance.name}", language=None)
