"""Handlers as JSON values, in Norconex 4's shape.

An output folder holds a hash of these values, so a change to them makes finished runs foreign.
"""

from collections.abc import Iterable
from typing import Any

from ..base.errors import RubricateError, brief
from ..base.options import Options
from ..base.registry import FORMAT_VERSION, Registered, in_files, key_of
from ..ops.title_model import StoredModel
from .identity import code_hash


def describe(handlers: Iterable[Options]) -> dict[str, Any]:
    """The configuration that reads back as `handlers`."""
    return _Description().of_all(handlers)


def identify(handlers: Iterable[Options]) -> dict[str, Any]:
    """Values that differ whenever the work of `handlers` may. A hash stands for a user's code."""
    return _Identity().of_all(handlers)


class _Description:
    def of_all(self, handlers: Iterable[Options]) -> dict[str, Any]:
        return {"formatVersion": FORMAT_VERSION, "handlers": self.of(tuple(handlers))}

    def of(self, value: object) -> Any:
        if isinstance(value, str):
            # Doubled, a `$` does not start a variable.
            return value.replace("${", "$${").replace("$!{", "$$!{")
        if value is None or isinstance(value, int | float):
            return value
        if isinstance(value, tuple):
            return [self.of(item) for item in value]
        if isinstance(value, Registered):
            return self.of_named(value) if value.config_name else self.of_unnamed(value)
        if isinstance(value, Options):
            return self.options(value)
        return self.of_model(value) if isinstance(value, StoredModel) else self.of_other(value)

    def of_model(self, model: StoredModel) -> Any:
        return self.of(model._in_configuration())

    def settings(self, value: Options) -> dict[str, Any]:
        # A class's own `settings` is for displays, and may give a shorthand.
        settings = dict(Options.settings(value))
        for name in type(value).model_fields:
            if in_files(type(value), name).default is not None:
                settings[name] = getattr(value, name)
        return settings

    def options(self, value: Options) -> dict[str, Any]:
        settings = self.settings(value)
        return {key_of(type(value), name): self.of(settings[name]) for name in settings}

    def of_named(self, value: Registered) -> Any:
        return value._in_configuration(self.options(value))

    def of_unnamed(self, value: Registered) -> Any:
        raise RubricateError(
            f"{type(value).__name__} has no name in configuration files, which never name code; "
            "write the other steps, and add this one in Python after loading them"
        )

    def of_other(self, value: object) -> Any:
        raise RubricateError(
            f"a configuration holds text, numbers and lists, not {brief(value)}; "
            "write the other steps, and add this one in Python after loading them"
        )


class _Identity(_Description):
    def settings(self, value: Options) -> dict[str, Any]:
        settings = super().settings(value)
        if "version" in settings:
            settings.pop("function", None)
            settings.pop("fallback", None)
        return settings

    def of_model(self, model: StoredModel) -> Any:
        return model._digest

    def of_named(self, value: Registered) -> Any:
        return super().of_named(value) if _is_ours(value) else self.of_unnamed(value)

    def of_unnamed(self, value: Registered) -> Any:
        if _is_ours(value):
            return {"handler": {"class": type(value).__name__, **self.options(value)}}
        # Defaults too, as the user may edit those.
        options = {name: self.of(getattr(value, name)) for name in type(value).model_fields}
        return {"code": code_hash(type(value)), "options": options}

    def of_other(self, value: object) -> Any:
        """A library's object that is itself the function counts by its class."""
        return {"code": code_hash((type(value), value))}


def _is_ours(value: Registered) -> bool:
    return type(value).__module__.partition(".")[0] == "rubricate"
