"""A page's request for a run, answered in the same way by a server and by a browser's worker."""

import json
import logging
import time
from collections.abc import Iterable, Iterator
from typing import Any

from ..components.charts import as_json
from ..components.run import Run, Values
from ..components.view import View

FLUSH = 0.08  # seconds between messages
DRAWING = 0.1  # the most of a slow run's time that goes into drawing it as it goes

Message = dict[str, Any]


def checked(view: View, name: object, values: object) -> tuple[Run, Values]:
    """The run and its settings, held to the state's own rules."""
    run = next((run for run in view.runs if run.name == name), None)
    if not run or not isinstance(values, dict) or not values.keys() <= set(run.keys):
        raise ValueError(f"The {view.title} view has no such run.")
    given = {key: values.get(key) for key in run.options}
    if any(value not in run.options[key] for key, value in given.items()):
        raise ValueError(f"The {view.title} view has no such setting.")
    # A typed formula is not checked here, since its run's job is to say what is wrong with it.
    if run.name == "formula" and isinstance(values.get("formula"), str):
        return run, values
    return run, run.settings(view.checked({key: values[key] for key in values if key not in given}) | given)


def answers(run: Run, settings: Values, steps: Iterable[str]) -> Iterator[Message]:
    """{progress, result} now and then, and last {result, done}. Empty messages between let the caller stop."""
    so_far: list[dict[str, Any]] = []
    next_message = next_drawing = 0.0
    is_blank = run.slow  # until there is a first picture, every step is tried
    has_news = False  # a step that holds only progress would be drawn as the last one was
    for step in steps:
        so_far.append(json.loads(step))
        has_news |= so_far[-1].keys() != {"progress"}
        message: Message = {}
        if (now := time.monotonic()) >= next_message or is_blank:
            if run.slow and has_news and now >= next_drawing:
                has_news = False
                if drawn := run.draw(so_far, settings):
                    message["result"], is_blank = as_json(drawn), False
                next_drawing = now + (time.monotonic() - now) / DRAWING
            if message or now >= next_message:
                message["progress"], next_message = so_far[-1].get("progress", 0), now + FLUSH
        yield message
    yield {"result": as_json(run.draw(so_far, settings)), "done": True}


def failure(error: Exception) -> Message:
    if isinstance(error, ValueError):
        return {"error": str(error)}
    logging.exception("A run failed")
    return {"error": f"The run failed: {error!r}"}
