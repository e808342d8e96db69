"""The keyword arguments are generated from the grammar. This holds the methods that take them to it, too."""

import inspect
import json
from typing import Literal, get_args, get_origin, get_type_hints, is_typeddict

from federball import World

METHODS = {"fill": World.fill, "solver": World.set_settings, "view": World.set_view, "material": World.set_material}
METHODS["periodic"] = World.set_periodic
# Arrays take the place of tables and of copies of a ball, and `body` is written only by saving a world.
LEFT_OUT = {"balls", "body", "ball.repeat", "materials"}


def keys_of_schema(table, path):
    for name, key in table.get("properties", {}).items():
        if f"{path}.{name}" not in LEFT_OUT:
            yield f"{path}.{name}", {choice for form in [key, *key.get("anyOf", [])] for choice in form.get("enum", [])}
            yield from keys_of_schema(key, f"{path}.{name}")


def choices(hint):
    return set(get_args(hint)) if get_origin(hint) is Literal else set().union(*map(choices, get_args(hint)))


def keys_of_hints(hints, path):
    for name, hint in hints.items():
        yield f"{path}.{name.removesuffix('_')}", choices(hint)
        for table in filter(is_typeddict, [hint, *get_args(hint)]):
            yield from keys_of_hints(get_type_hints(table), f"{path}.{name}")


def keys_of_method(method, path):
    for name, parameter in inspect.signature(method).parameters.items():
        if parameter.kind is parameter.VAR_KEYWORD:
            yield from keys_of_hints(get_type_hints(get_args(parameter.annotation)[0]), path)
        elif name not in ("self", "name"):
            yield from keys_of_hints({name: parameter.annotation}, path)


def test_each_table_has_a_method_with_its_keys_and_choices(command):
    schema = json.loads(command("schema"))["properties"]
    tables = {name: table for name, table in schema.items() if "properties" in table and name not in LEFT_OUT}
    assert "peg" in tables
    for name, table in tables.items():
        method = METHODS.get(name) or getattr(World, f"add_{name}")
        assert dict(keys_of_method(method, name)) == dict(keys_of_schema(table, name))
