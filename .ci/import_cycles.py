#!/usr/bin/env python3
"""Fails if folders of one crate import each other in a circle: import_cycles.py SRC_FOLDER...

A folder imports one beside it if a file anywhere in the first names something that a file in the
second defines, in a `use` or in its code. Names are followed through re-exports. Files may import
each other freely, so that a type can live with its users.

Comments, strings, `mod` declarations, test modules and re-exports are left out. Macros
are not expanded, and a module is found by its file's name, so `#[path]` is not followed.
"""

import re
import sys
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from pathlib import Path

RustPath = tuple[str, ...]
# For each folder, the folders beside it that it imports, each with one example.
Imports = dict[Path, dict[Path, str]]

TOKEN = re.compile(
    r"""
      (?P<skip> //[^\n]*
              | [bc]?r(?P<hashes>\#*)".*?"(?P=hashes)
              | [bc]?"(?:\\.|[^"\\])*"
              | b?'(?:\\.[^']*|[^'\\])'
              | '\w+ )
    | /\* | :: | \.\. | \w+ | \S
    """,
    re.VERBOSE | re.DOTALL,
)
COMMENT_MARK = re.compile(r"/\*|\*/")
# The start of a test module, with a space between its tokens.
TEST_MODULE = re.compile(r"# \[ cfg \( (all \( )?test\b.* mod \w+")
DEFINING_WORDS = {"const", "enum", "fn", "static", "struct", "trait", "type", "union"}


@dataclass(eq=False)
class Module:
    """A file, or a `mod name { … }` inside one."""

    file: Path
    parent: "Module | None"
    children: dict[str, "Module"] = field(default_factory=dict)
    definitions: set[str] = field(default_factory=set)
    # The paths behind each name that a `use` brings in. Under `cfg` there may be several.
    aliases: dict[str, list[RustPath]] = field(default_factory=dict)
    globs: list[RustPath] = field(default_factory=list)
    mentions: set[RustPath] = field(default_factory=set)

    def root(self) -> "Module":
        return self.parent.root() if self.parent else self

    def with_descendants(self) -> Iterator["Module"]:
        yield self
        for child in self.children.values():
            yield from child.with_descendants()


def tokenize(source: str) -> deque[str]:
    """The words and punctuation of a source, less its comments, lifetimes and quoted text."""
    tokens: deque[str] = deque()
    position = 0
    while token := TOKEN.search(source, position):
        position = token.end()
        if token[0] == "/*":
            position = end_of_comment(source, position)
        elif not token["skip"]:
            tokens.append(token[0])
    return tokens


def end_of_comment(source: str, start: int) -> int:
    depth = 1
    for mark in COMMENT_MARK.finditer(source, start):
        depth += 1 if mark[0] == "/*" else -1
        if depth == 0:
            return mark.end()
    return len(source)


def take(tokens: deque[str], wanted: str) -> bool:
    """Takes the next token if it is the wanted one."""
    if tokens and tokens[0] == wanted:
        tokens.popleft()
        return True
    return False


def read_file(file: Path, parent: Module | None, folder: Path) -> Module:
    """Reads a file, and those of its child modules, which are in `folder`."""
    module = Module(file, parent)
    read_items(tokenize(file.read_text(encoding="utf-8")), module, folder)
    return module


def read_items(tokens: deque[str], module: Module, folder: Path) -> None:
    """Reads a module up to its closing brace, or to the end of the file."""
    depth = 0
    # The tokens of the present item or statement so far.
    before: list[str] = []
    while tokens and depth >= 0:
        token = tokens.popleft()
        previous = before[-1] if before else ""
        if token == "use" and tokens[0] != "<":
            read_use(tokens, module, prefix=(), is_reexport="pub" in before)
        elif token == "mod":
            name = tokens.popleft()
            is_test = TEST_MODULE.search(" ".join([*before, token, name])) is not None
            read_child(tokens, module, folder / name, is_test)
            before = []
            continue
        elif previous in DEFINING_WORDS and depth == 0:
            module.definitions.add(token)
        elif token.isidentifier() and previous not in (".", "::", "fn"):
            module.mentions.add(read_path(token, tokens))
        depth += {"{": 1, "}": -1}.get(token, 0)
        before.append(token)
        if token in ("{", "}", ";"):
            before = []


def read_path(first: str, tokens: deque[str]) -> RustPath:
    path = [first]
    while len(tokens) > 1 and tokens[0] == "::" and tokens[1].isidentifier():
        tokens.popleft()
        path.append(tokens.popleft())
    return tuple(path)


def read_child(tokens: deque[str], parent: Module, folder: Path, is_test: bool) -> None:
    """Reads what follows `mod name`. The child's own children are in `folder`."""
    child = Module(parent.file, parent)
    if take(tokens, "{"):
        read_items(tokens, child, folder)
    for file in (folder.with_suffix(".rs"), folder / "mod.rs"):
        if file.is_file():
            child = read_file(file, parent, folder)
    if not is_test:
        parent.children[folder.name] = child


def read_use(tokens: deque[str], module: Module, prefix: RustPath, is_reexport: bool) -> None:
    """Reads a tree such as `a::{self, b::{c, d as e}, f::*}`."""
    if take(tokens, "{"):
        while not take(tokens, "}"):
            read_use(tokens, module, prefix, is_reexport)
            take(tokens, ",")
        return
    if take(tokens, "*"):
        module.globs.append(prefix)
        return
    path = (*prefix, tokens.popleft())
    if take(tokens, "::") or path == ("::",):
        read_use(tokens, module, path, is_reexport)
        return
    if prefix and path[-1] == "self":
        path = prefix
    name = tokens.popleft() if take(tokens, "as") else path[-1]
    module.aliases.setdefault(name, []).append(path)
    if not is_reexport:
        module.mentions.add(path)


# A name stands for a module, or for an item, which is known by the file that defines it.
Target = Module | Path
# The look-ups that are under way. Globs and aliases may lead back to one of them.
Pending = frozenset[tuple[Module, str]]


def resolve(module: Module, path: RustPath, pending: Pending = frozenset()) -> set[Target]:
    """What a path in this module may stand for; nothing, if it leads out of the crate."""
    targets: set[Target] = {module}
    for name in path:
        # Where a module and a function share a name, only the module can have a path go on.
        modules = [target for target in targets if isinstance(target, Module)]
        if not modules:
            break
        targets = {found for scope in modules for found in look_up(scope, name, pending)}
    return targets


def look_up(module: Module, name: str, pending: Pending) -> set[Target]:
    if name == "crate":
        return {module.root()}
    if name == "self":
        return {module}
    if name == "super":
        return {module.parent} if module.parent else set()
    found: set[Target] = set()
    if name in module.children:
        found.add(module.children[name])
    if name in module.definitions:
        found.add(module.file)
    if (module, name) in pending:
        return found
    pending |= {(module, name)}
    for path in module.aliases.get(name, []):
        found |= resolve(module, path, pending)
    if not found and name not in module.aliases:
        for glob in module.globs:
            for scope in resolve(module, glob, pending | {(module, glob[0])}):
                if isinstance(scope, Module):
                    found |= look_up(scope, name, pending)
    return found


def folders_apart(one: Path, other: Path) -> tuple[Path, Path] | None:
    """The two folders, side by side, that hold these files; `None` if there are no such."""
    for own in one.parents:
        for others in other.parents:
            if own != others and own.parent == others.parent and own.name and others.name:
                return own, others
    return None


def imports_of(folder: Path) -> Imports:
    roots = [file for file in (folder / "lib.rs", folder / "main.rs") if file.is_file()]
    if not roots:
        sys.exit(f"{folder} has neither lib.rs nor main.rs")
    imports: Imports = {}
    for root in roots:
        for module in read_file(root, None, folder).with_descendants():
            for path in sorted(module.mentions):
                for target in resolve(module, path):
                    if isinstance(target, Path) and (apart := folders_apart(module.file, target)):
                        example = f"{module.file} takes `{'::'.join(path)}` from {target}"
                        imports.setdefault(apart[0], {}).setdefault(apart[1], example)
    return imports


def main() -> int:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    exit_code = 0
    for folder in sys.argv[1:]:
        imports = imports_of(Path(folder))
        try:
            TopologicalSorter(imports).prepare()
        except CycleError as error:
            exit_code = 1
            print("error: these folders import each other")
            for imported, importer in pairwise(error.args[1]):
                print(f"  {imports[importer][imported]}")
    return exit_code


if __name__ == "__main__":
    sys.exit(main())
