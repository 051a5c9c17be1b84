"""A simulated student: what the browser says to the server during a drag, without the browser."""

import json
import time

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
        self.scenario, self._parts = scenario, {}
        self._rerun(BackMsg())

    def draw(self, index, mass):
        """Set one of P's bins, and return the seconds until all results are back."""
        self._strokes += 1
        masses = self.scenario.p.masses.copy()
        masses.flat[index] = mass
        self.scenario = self.scenario.with_masses(masses)
        editor, fragment, data = self._parts["editor"]
        stroke = {"id": str(self._strokes), "stroke": self._strokes, "revision": data["revision"]}
        request = BackMsg()
        request.rerun_script.fragment_id = fragment
        state = request.rerun_script.widget_states.widgets.add(id=editor)
        state.json_value = json.dumps({"message": stroke | {"p": {index: mass}, "q": {}}})
        start = time.perf_counter()
        self._rerun(request)
        return time.perf_counter() - start

    def reads(self, name):
        return next(float(r["exact"]) for r in self._parts["table"][2]["rows"] if r["name"] == name)

    def leave(self):
        self._socket.close()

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
                return
