"""Calls the two libraries, and turns their failures into ours."""

import json
from typing import Any

from ... import _native
from ...base.errors import RubricateError, require


def _too_large(limit: object) -> RubricateError:
    return RubricateError(f"the file is too large or too deeply nested to read ({limit}); split it")


def encrypted() -> RubricateError:
    return RubricateError("the file is encrypted; save a copy without a password")


def damaged(cause: object) -> RubricateError:
    return RubricateError(f"the file is damaged ({cause}); get a new copy")


def document_model(data: bytes, suffix: str) -> Any:
    """anydoc's blocks and notes. Only its other calls can send a file to a hosted OCR."""
    anydoc = require("anydoc", "office", "firecrawl-anydoc")
    try:
        return anydoc.to_document(data, suffix)
    except anydoc.EncryptedError:
        raise encrypted() from None
    except anydoc.ResourceLimitError as error:
        raise _too_large(error) from None
    except anydoc.UnsupportedError as error:
        raise RubricateError(f"the file is not read ({error}); save it in a newer format") from None
    except anydoc.ConvertError as error:
        raise damaged(error) from None


def slides(data: bytes) -> list[dict[str, Any]]:
    """office-oxide's model of a .ppt."""
    try:
        return list(json.loads(_native.old_slides_model(data))["sections"])
    except RubricateError as error:
        cause = str(error).lower()
        if "encrypt" in cause or "password" in cause:
            raise encrypted() from None
        raise (_too_large(error) if "limit" in cause else damaged(error)) from None
