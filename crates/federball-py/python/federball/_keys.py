"""Keyword arguments as scene text, so that Python and scene files share their keys, checks and messages."""

import json
import os
from collections.abc import Mapping

import numpy as np

from ._errors import InputError


def scene_text(keys: Mapping[str, object]) -> str:
    """TOML for `keys`. `None` leaves a key out, and `from_` is `from`."""
    return "\n".join(_pairs(keys))


def _pairs(keys: Mapping[str, object]) -> list[str]:
    given = ((key, value) for key, value in keys.items() if value is not None)
    return [f"{_quoted('from' if key == 'from_' else key)} = {_value(key, value)}" for key, value in given]


def _quoted(text: str) -> str:
    return json.dumps(str(text), ensure_ascii=False).replace("\x7f", "\\u007f")


def _value(key: str, value: object) -> str:
    match value:
        case bool() | np.bool_():
            return "true" if value else "false"
        case int() | np.integer():
            return str(int(value))
        case float() | np.floating():
            return repr(float(value))
        case str() | os.PathLike():
            return _quoted(os.fspath(value))
        case Mapping():
            return "{" + ", ".join(_pairs(value)) + "}"
        case list() | tuple() | range():
            return "[" + ", ".join(_value(key, item) for item in value) + "]"
        case _ if hasattr(value, "__array__") and (array := np.asarray(value)).dtype != object:
            return _value(key, array.tolist())
    raise InputError(f"`{key}` cannot be of type {type(value).__name__}")
