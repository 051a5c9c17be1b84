"""What the server needs beside the pages: plotly.js, and libraries loaded ahead of need."""

import functools
import gc
import importlib
import os
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from importlib.resources import files

import streamlit as st
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route
from streamlit import net_util

PLOTLY_JS = str(files("plotly") / "package_data" / "plotly.min.js")


def routes() -> list[Route]:
    """Previews, and the copy of plotly.js in the Plotly package, so that figures work offline."""
    base = f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")
    headers = {"Cache-Control": "max-age=3600"}
    return [
        Route(f"{base}/plotly.min.js", lambda _: FileResponse(PLOTLY_JS, headers=headers)),
        Route(f"{base}/preview", _preview, methods=["POST"]),
    ]


async def _preview(request: Request) -> Response:
    from explorer.app import previews  # late, so that the server starts before NumPy has loaded

    return await previews.answer(request)


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    """Set the process up, and load the first screen's libraries while the browser is starting."""
    # Streamlit asks an outside service for this machine's public address when another site tries
    # to connect. No setting turns that off.
    vars(net_util)["get_external_ip"] = lambda: None
    # Visitors already have a thread each. On busy cores BLAS's own threads wait for each other,
    # and the eigenvalues of a small matrix take a second.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    _in_background(lambda: importlib.import_module("explorer.analysis.readings"))
    yield


@functools.cache
def load_the_rest() -> None:
    """Once the first screen is up, load the solver that the first threshold will need."""
    from explorer.metrics.solvers.pot import load_solver

    _in_background(load_solver)


def _in_background(load: Callable[[], object]) -> None:
    def run() -> None:
        load()
        gc.freeze()  # otherwise each full collection walks these libraries, and a drag stutters

    threading.Thread(target=run, daemon=True).start()
