"""A learnt title model, as an option and as a file."""

import hashlib
import os
from typing import Any, Self

from pydantic_core import core_schema

from .. import _native
from ..base.errors import RubricateError, brief
from ..data.paths import user_path


class StoredModel:
    """All of `rb.TitleModel` but the learning, which needs the readers."""

    def __init__(self, data: bytes, path: str | None = None) -> None:
        self._data, self._path, self._native = data, path, _native.Learnt(data)
        self._digest = hashlib.sha256(data).hexdigest()

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """From a file that `save` has written. It holds numbers alone, so no code is run."""
        try:
            return cls(user_path(path).read_bytes(), os.fspath(path))
        except OSError as error:
            raise RubricateError(
                f"{path} cannot be read ({error.strerror}); check the path"
            ) from None
        except RubricateError as error:
            raise RubricateError(f"{path}: {error}") from None

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write it to a file, which a configuration can then name."""
        try:
            user_path(path).write_bytes(self._data)
        except OSError as error:
            raise RubricateError(
                f"{path} cannot be written ({error.strerror}); check the path"
            ) from None
        self._path = os.fspath(path)

    def _in_configuration(self) -> str:
        if self._path is None:
            raise RubricateError(
                "model: a configuration names its file; call model.save(path) first"
            )
        return self._path

    def __eq__(self, other: object) -> bool:
        return isinstance(other, StoredModel) and self._digest == other._digest

    def __hash__(self) -> int:
        return hash(self._digest)

    def __reduce__(self) -> tuple[type, tuple[bytes, str | None]]:
        return type(self), (self._data, self._path)

    def __repr__(self) -> str:
        if self._path is not None:
            return f"TitleModel.load({self._path!r})"
        recurring, words = self._native.sizes()
        taught = "no titles" if words is None else f"the weights of {words:,} words"
        return f"<TitleModel with {recurring:,} recurring lines and {taught}>"

    @classmethod
    def _of(cls, given: object) -> "StoredModel":
        if isinstance(given, StoredModel):
            return given
        if not isinstance(given, str | os.PathLike):
            raise ValueError(f"got {brief(given)}; give an rb.TitleModel or the path of its file")
        try:
            return cls.load(given)
        except RubricateError as error:
            raise ValueError(str(error)) from None

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: Any) -> core_schema.CoreSchema:
        as_path = core_schema.str_schema()
        return core_schema.no_info_plain_validator_function(
            cls._of, json_schema_input_schema=as_path
        )
