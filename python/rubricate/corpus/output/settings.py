"""What an output's rows depend on beside the source, and how two runs differ in that."""

import itertools
import json
from collections.abc import Collection, Iterator
from typing import Any

from ...base.errors import brief
from ...base.registry import camel
from ..options import RunOptions

SHOWN_CHANGES = 3
_ASSIGNS = "assigns"
_OPTIONS = {
    "content",
    "reference",
    "source_format",
    "encoding",
    "separator",
    "quoting",
    "keep_content",
}


def settings_of(description: object, options: RunOptions, format: str) -> dict[str, Any]:
    """As JSON values. `storage_options` is none of them, and so is never stored."""
    settings = {"pipeline": description, "format": format} | options.model_dump(include=_OPTIONS)
    return dict(json.loads(json.dumps(settings | {_ASSIGNS: True})))


def assigns(settings: dict[str, Any]) -> bool:
    """Whether steps replace columns. They append in an output that began in format 1 or 2."""
    return _ASSIGNS in settings


def as_in_format_2(settings: dict[str, Any]) -> dict[str, Any]:
    """The settings for going on in an output that began in format 1 or 2."""
    types = [("valueType", kind) for kind in ("bool", "int64", "double")]
    return dict(without(settings, [(_ASSIGNS, True), ("onSet", "append"), *types]))


def without(values: Any, options: Collection[tuple[str, object]]) -> Any:
    """JSON values with these keys left out at any depth, where they have these values."""
    if isinstance(values, list):
        return [without(item, options) for item in values]
    if not isinstance(values, dict):
        return values
    kept = (option for option in values.items() if option not in options)
    return {name: without(value, options) for name, value in kept}


def difference(earlier: dict[str, Any], now: dict[str, Any]) -> str | None:
    """In words, such as "step 2 (TextBetween), toField was 'a' and is now 'b'"."""
    changes = list(_changes(_with_functions_by_name(earlier), now, []))
    if not changes:
        return None
    shown = changes[:SHOWN_CHANGES]
    if hidden := len(changes) - len(shown):
        shown.append(f"and {hidden} more")
    return "; ".join(shown)


def _with_functions_by_name(values: Any) -> Any:
    """Format 2 has a `Function` as a hash of our own code, with all its options."""
    if isinstance(values, list):
        return list(map(_with_functions_by_name, values))
    if not isinstance(values, dict):
        return values
    if "function" in (options := values.get("options", {})):
        given = {camel(name): value for name, value in options.items() if value not in (None, [])}
        return {"handler": {"class": "Function", **given}}
    return {name: _with_functions_by_name(value) for name, value in values.items()}


def _changes(earlier: Any, now: Any, path: list[str]) -> Iterator[str]:
    if json.dumps(earlier, sort_keys=True) == json.dumps(now, sort_keys=True):
        return
    if isinstance(earlier, dict) and isinstance(now, dict):
        code = dict.fromkeys(("function", "fallback"))
        if code.keys() & earlier and "version" in now:  # By that, the user vouches for the code.
            earlier = earlier | code | {"version": now["version"]}
        elif "version" in earlier:
            now = now | code
        for key in earlier | now:
            if key == "handlers":
                yield from _step_changes(earlier.get(key, []), now.get(key, []), path)
            else:
                inner = path if key in ("pipeline", "handler", "options") else [*path, key]
                yield from _changes(earlier.get(key), now.get(key), inner)
    elif isinstance(earlier, list) and isinstance(now, list) and len(earlier) == len(now):
        for number, pair in enumerate(zip(earlier, now, strict=True), 1):
            yield from _changes(*pair, [*path, str(number)] if len(now) > 1 else path)
    elif path[-1:] == ["code"]:
        hint = "if its results are the same, give it version= to go on"
        yield f"{', '.join(path[:-1])} has other code or reads other values ({hint})"
    elif path[-1:] == ["version"]:
        yield f"{', '.join(path[:-1])} had version={earlier!r} and now has version={now!r}"
    else:
        yield f"{', '.join(path)} was {_shown(earlier)} and is now {_shown(now)}"


def _step_changes(earlier: list[Any], now: list[Any], path: list[str]) -> Iterator[str]:
    for number, (old, new) in enumerate(itertools.zip_longest(earlier, now), 1):
        step = ", ".join([*path, f"step {number}"])
        if old is None:
            yield f"{step} ({_name(new)}) is new"
        elif new is None:
            yield f"{step} ({_name(old)}) is gone"
        elif _name(old) != _name(new):
            yield f"{step} was {_name(old)} and is now {_name(new)}"
        else:
            yield from _changes(old, new, [f"{step} ({_name(new)})"])


def _name(step: Any) -> str:
    if "code" in step:
        return "your own code"
    return str(step.get("handler", {}).get("class") or next(iter(step), "empty"))


def _shown(value: object) -> str:
    return "not set" if value is None else brief(value)
