"""Every reach into Panel's and Bokeh's Python that their docs do not promise. The browser's is web/plots/bokeh.js."""

from collections.abc import Callable
from typing import Any

import panel as pn
from bokeh.document import Document
from panel.custom import JSComponent


def send(component: JSComponent, message: dict[str, Any]) -> None:
    component._send_msg(message)


def is_extension_loaded() -> bool:
    return pn.extension._loaded


def has_left(document: Document | None) -> Callable[[], bool]:
    """Tells whether a served page has closed, long before its session is destroyed. A notebook's never has."""
    context: Any = document.session_context if document else None
    return lambda: context is not None and not (context.session and context.session.connection_count)
