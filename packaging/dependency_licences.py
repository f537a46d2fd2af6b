"""The licences of the crates that are linked into the binary, most of which ask to go with it."""

import json
import subprocess
from collections import defaultdict
from pathlib import Path

LICENCE_NAMES = ("LICENSE", "LICENCE", "UNLICENSE", "COPYING", "COPYRIGHT", "NOTICE")
RULE = f"\n\n{'=' * 80}\n\n"


def ask_cargo(crate: Path, *arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], cwd=crate, encoding="utf-8")


def linked_crates(crate: Path, target: str) -> set[tuple[str, str]]:
    """The name and the version of each. Macros and what only the tests need are left out."""
    edges = "--edges=normal,no-proc-macro"
    tree = ask_cargo(crate, "tree", edges, "--prefix=none", f"--target={target}")
    rows = [line.split() for line in tree.splitlines()]
    return {(name, version.removeprefix("v")) for name, version, *_ in rows}


def licence_texts(folder: Path) -> list[str]:
    named = [path for path in folder.iterdir() if path.name.upper().startswith(LICENCE_NAMES)]
    files = [file for path in named for file in (path.iterdir() if path.is_dir() else [path])]
    return [file.read_text(encoding="utf-8", errors="replace").strip() for file in sorted(files)]


def licences_for(crate: Path, target: str) -> str:
    """A list of the crates, and then each text once, under the names of those that carry it."""
    linked = linked_crates(crate, target)
    metadata = ask_cargo(crate, "metadata", "--format-version=1", f"--filter-platform={target}")
    summary = ["ladderpipe is built with Rust's standard library (MIT OR Apache-2.0) and with:", ""]
    carriers: defaultdict[str, list[str]] = defaultdict(list)
    for package in json.loads(metadata)["packages"]:
        is_ours = package["source"] is None
        if is_ours or (package["name"], package["version"]) not in linked:
            continue
        name = f"{package['name']} {package['version']}"
        summary.append(f"{name}: {package['license']}")
        for text in licence_texts(Path(package["manifest_path"]).parent):
            carriers[text].append(name)
    sections = [f"{', '.join(names)}\n\n{text}" for text, names in carriers.items()]
    return RULE.join(["\n".join(summary), *sections]) + "\n"
