import subprocess
import sys
import tomllib
from pathlib import Path

from explorer.cli import main

ROOT = Path(__file__).parents[2]


def test_both_ways_of_starting_are_private_by_default():
    text = (ROOT / ".streamlit/config.toml").read_text("utf-8")
    assert text == (ROOT / "explorer/app/.streamlit/config.toml").read_text("utf-8")
    config = tomllib.loads(text)
    assert config["server"]["address"] == "localhost"
    assert config["server"]["showEmailPrompt"] is False
    assert config["browser"]["gatherUsageStats"] is False


def heavy_modules_after(code):
    heavy = "{'ot', 'numba', 'pandas', 'streamlit', 'skimage', 'scipy.stats', 'joblib'}"
    script = f"import sys\n{code}\nprint(*sorted({heavy} & set(sys.modules)))"
    return subprocess.check_output([sys.executable, "-c", script], text=True).split()


def test_the_core_imports_nothing_heavy():
    assert heavy_modules_after("import explorer.metrics") == []


def test_the_first_screen_needs_only_streamlit():
    first_screen = """
from explorer.analysis import measure
from explorer.app.pages import compare
from explorer.app.views import flow
from explorer.data.presets import PRESETS
scenario = PRESETS["shifted_peak"].scenario
measure(scenario), flow.plan_flow(scenario).to_json()
"""
    assert heavy_modules_after(first_screen) == ["streamlit"]


def test_serving_a_class_names_the_local_address_so_that_none_is_looked_up(monkeypatch):
    started = []
    monkeypatch.setattr("streamlit.web.cli.main", started.extend)
    monkeypatch.setattr("streamlit.net_util.get_internal_ip", lambda: "classroom")
    assert main(["--address", "0.0.0.0", "--port", "8123"]) == 0
    assert started[2:] == [
        "--server.port=8123", "--server.address=0.0.0.0", "--browser.serverAddress=classroom",
    ]  # fmt: skip


def test_a_connection_from_another_site_is_refused_without_asking_an_outside_service():
    script = """
import asyncio
from streamlit import net_util
from streamlit.web.server.server_util import is_url_from_allowed_origins
from explorer.app import startup
asked = []
net_util._make_blocking_http_get = lambda url, timeout: asked.append(url)
net_util.get_internal_ip = lambda: None
async def connect():
    async with startup.lifespan(None):
        print(is_url_from_allowed_origins("http://elsewhere.invalid"), asked)
asyncio.run(connect())
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False []"
