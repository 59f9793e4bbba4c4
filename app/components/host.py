"""The Panel component that shows a view, and keeps the browser's state and Python's in step."""

import weakref
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import panel as pn
import param
from panel.custom import JSComponent

from ..computing.visitors import Message, Visitor
from ..packing.assets import WEB
from ..packing.scripts import module_for
from . import internals
from .charts import as_json
from .schema import by_name, values_of
from .view import View


class Host(JSComponent):
    """web/hosts/panel.js has the other half of each message."""

    script = param.String(doc="The view and all that it needs, as one module.")
    slug = param.String()
    opening = param.String(doc="As JSON: the state when it was shown, where that is not the default.")

    _esm = WEB / "hosts/loader.js"

    @classmethod
    def of(cls, view: View, in_page: bool = False) -> "Host":
        """`in_page` also starts the page's shell around it."""
        theme = {"theme": "dark"} if pn.config.theme == "dark" and not in_page else {}
        host = cls(
            script=module_for(view, in_page),
            slug=view.slug,
            opening=as_json(view.opening | theme, None),
            sizing_mode="stretch_width",
            margin=0,
        )
        host.on_msg(Bridge(view, lambda message: internals.send(host, message)).receive)
        return host


class Bridge:
    def __init__(self, view: View, send: Callable[[Message], None]) -> None:
        self._state, self._send = view.state, send
        self._visitor = Visitor(view, send)
        self._in_browser = values_of(self._state)
        self._revision = 0
        self._sent_at: dict[str, int] = {}
        # Weakly, so that a state that many sessions share does not keep them all alive.
        tell = weakref.WeakMethod(self._tell)
        watcher = self._state.param.watch(lambda *_: (alive := tell()) and alive(), list(self._state.param))
        weakref.finalize(self, self._state.param.unwatch, watcher)

    def receive(self, event: Any) -> None:
        message = event.data
        if "run" in message:
            self._visitor.ask(message, has_left=internals.has_left(pn.state.curdoc))
        elif "changes" in message:
            self._take(message["changes"], message["revision"])
        elif "hello" in message:
            self._in_browser, self._sent_at = message["hello"], {}
            self._tell()

    def _take(self, changes: dict[str, Any], revision: int) -> None:
        """What Python has set since the browser wrote this is on its way there, and so has the last word."""
        current = {key: value for key, value in changes.items() if self._sent_at.get(key, 0) <= revision}
        self._in_browser |= current
        with param.parameterized.batch_call_watchers(self._state):
            for name, value in by_name(self._state, current).items():
                with suppress(ValueError):  # a link's faulty formula, which the browser is about to drop
                    setattr(self._state, name, value)

    def _tell(self) -> None:
        changes = {key: value for key, value in values_of(self._state).items() if value != self._in_browser.get(key)}
        if changes:
            self._revision += 1
            self._in_browser |= changes
            self._sent_at |= dict.fromkeys(changes, self._revision)
            self._send({"changes": as_json(changes, None), "revision": self._revision})


def load_in_notebook() -> None:
    """Inline, so that a notebook fetches nothing from outside."""
    if not internals.is_extension_loaded():
        pn.extension(inline=True)
