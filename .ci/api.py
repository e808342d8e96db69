"""Fails if a Rust program that was written against a release could stop compiling.

Usage: api.py RELEASED CURRENT, two folders of rustdoc's JSON from one toolchain. Each API becomes a set of promises,
and all of the release's must still be there. What is `#[doc(hidden)]` is not in the JSON, and so promises nothing.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Node = dict[str, Any]
Promise = tuple[str, str]

# Parts of an item that are checked as items of their own, or that no caller can depend on.
IGNORED = {"id", "impls", "items", "implementations", "has_body", "is_const", "expr", "value", "provided_trait_methods"}
# Traits that the compiler implements and that stable Rust cannot name.
UNSTABLE = {"Freeze", "StructuralPartialEq", "UnsafeUnpin"}


def plain(node: Any) -> Any:
    """A signature without what may change freely: ids, the private modules of types, and the names of arguments."""
    if isinstance(node, list):
        return [plain(part) for part in node]
    if not isinstance(node, dict):
        return node
    parts = {key: plain(value) for key, value in node.items() if key not in IGNORED and value not in (None, [], False)}
    if "path" in parts:
        parts["path"] = parts["path"].split("::")[-1]
    if "is_c_variadic" in node:
        parts["inputs"] = [plain(kind) for _, kind in node["inputs"]]
    return parts


def text(node: Any) -> str:
    return json.dumps(plain(node), sort_keys=True)


class Crate:
    def __init__(self, file: Path) -> None:
        document = json.loads(file.read_text())
        self.index: dict[str, Node] = document["index"]
        self.root = self.index[str(document["root"])]

    def items(self, ids: list[int | None]) -> list[Node]:
        return [self.index[str(number)] for number in ids if str(number) in self.index]

    def promises(self, item: Node, path: str) -> Iterator[Promise]:
        ((kind, inner),) = item["inner"].items()
        yield path, kind
        if kind == "module":
            yield from self.members(inner["items"], path)
        elif kind in ("struct", "variant"):
            yield from self.fields(item, inner["kind"], path)
        elif kind == "enum":
            yield from self.members(inner["variants"], path)
            if not is_open(item):
                yield path, f"has only the variants {[variant['name'] for variant in self.items(inner['variants'])]}"
        elif kind == "trait":
            yield from self.members(inner["items"], path)
            required = [it["name"] for it in self.items(inner["items"]) if is_required(it)]
            yield path, f"requires only {sorted(required)} and {text(inner['bounds'])}"
        else:
            yield path, text(inner)
        if kind == "function" and inner["header"]["is_const"]:
            yield path, "is const"
        if kind in ("struct", "enum", "trait"):
            yield path, text(inner["generics"])
            for block in self.items(inner.get("impls", []) + inner.get("implementations", [])):
                yield from self.implementation(block["inner"]["impl"], path)

    def members(self, ids: list[int | None], path: str) -> Iterator[Promise]:
        for member in self.items(ids):
            export = member["inner"].get("use")
            if export is None:
                yield from self.promises(member, f"{path}::{member['name']}")
            elif target := self.items([export["id"]]):
                yield from self.promises(target[0], path if export["is_glob"] else f"{path}::{export['name']}")
            else:
                yield f"{path}::{export['name']}", "is exported"

    def fields(self, item: Node, form: Node | str, path: str) -> Iterator[Promise]:
        layout = next(iter(form.values())) if isinstance(form, dict) else []
        ids = layout["fields"] if isinstance(layout, dict) else layout
        has_private = layout["has_stripped_fields"] if isinstance(layout, dict) else None in layout
        yield from self.members(ids, path)
        if not is_open(item) and not has_private:
            yield path, f"has only the fields {sorted(field['name'] for field in self.items(ids))}"

    def implementation(self, block: Node, path: str) -> Iterator[Promise]:
        trait = block["trait"]
        subject = text([block["for"], block["generics"]])
        if trait is None:
            yield from ((name, f"{promise} for {subject}") for name, promise in self.members(block["items"], path))
        elif not (block["blanket_impl"] or block["is_negative"] or plain(trait)["path"] in UNSTABLE):
            yield path, f"implements {text(trait)} for {subject}"
            types = [item["id"] for item in self.items(block["items"]) if "assoc_type" in item["inner"]]
            yield from self.members(types, path)


def is_open(item: Node) -> bool:
    return "non_exhaustive" in item["attrs"]


def is_required(item: Node) -> bool:
    ((kind, inner),) = item["inner"].items()
    return not inner[{"function": "has_body", "assoc_type": "type", "assoc_const": "value"}[kind]]


def promises_in(folder: Path) -> set[Promise]:
    crates = [Crate(file) for file in folder.glob("*.json")]
    return {promise for crate in crates for promise in crate.promises(crate.root, crate.root["name"])}


def main() -> None:
    released, current = (promises_in(Path(folder)) for folder in sys.argv[1:])
    broken = sorted(released - current)
    for path, promise in broken:
        print(f"{path} no longer holds to: {promise}")
    print(f"api: {len(released) - len(broken)} passed, {len(broken)} failed")
    sys.exit(1 if broken or not released else 0)


if __name__ == "__main__":
    main()
