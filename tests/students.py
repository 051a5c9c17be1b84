"""A simulated student: what the browser says to the server during a drag, without the browser."""

import json
import time
from urllib.request import urlopen

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect

from explorer.data import saving


class Student:
    """Opens Compare on a scenario, draws, and reads the table."""

    def __init__(self, address, scenario):
        stream = f"{address.replace('http', 'ws')}/_stcore/stream"
        self._socket = connect(
            stream, subprotocols=["streamlit"], max_size=None, origin=address, legacy=True
        )
        self._query, self._strokes = f"scenario={saving.to_token(scenario)}", 0
        self.scenario, self._address, self._parts, self._edits = scenario, address, {}, {}
        self._rerun(BackMsg())

    def drag(self, index, mass):
        """Part of a stroke, answered by a preview. Return the seconds until the results are in."""
        editor = self._parts["editor"][2]
        asked = {"message": self._stroke(index, mass), "skip": []}
        asked |= {"token": editor["token"], "key": editor["key"]}
        start = time.perf_counter()
        with urlopen(f"{self._address}/preview", json.dumps(asked).encode()) as reply:
            self._rows = json.load(reply)["table"]["rows"]
        return time.perf_counter() - start

    def draw(self, index, mass):
        """The end of a stroke, answered by a rerun. Return the seconds as `drag` does."""
        editor, fragment, _ = self._parts["editor"]
        request = BackMsg()
        request.rerun_script.fragment_id = fragment
        state = request.rerun_script.widget_states.widgets.add(id=editor)
        state.json_value = json.dumps({"message": self._stroke(index, mass)})
        start = time.perf_counter()
        self._rerun(request)
        return time.perf_counter() - start

    def reads(self, name):
        return next(float(r["exact"]) for r in self._rows if r["name"] == name)

    def leave(self):
        self._socket.close()

    def _stroke(self, index, mass):
        """The editor's message after setting one of P's bins. It holds every edit so far."""
        self._strokes, self._edits[index] = self._strokes + 1, mass
        masses = self.scenario.p.masses.copy()
        masses.flat[index] = mass
        self.scenario = self.scenario.with_masses(masses)
        names = {"id": str(self._strokes), "stroke": self._strokes}
        return names | {"revision": self._parts["editor"][2]["revision"], "p": self._edits, "q": {}}

    def _rerun(self, request):
        request.rerun_script.query_string = self._query
        self._socket.send(request.SerializeToString())
        while True:
            reply = ForwardMsg.FromString(self._socket.recv(timeout=120))
            element = reply.delta.new_element
            assert not element.HasField("exception"), element.exception.message
            if element.HasField("bidi_component"):
                part = element.bidi_component
                data = json.loads(part.json)[0]
                self._parts[part.component_name] = (part.id, reply.delta.fragment_id, data)
            if reply.HasField("script_finished"):
                self._rows = self._parts["table"][2]["rows"]
                return
