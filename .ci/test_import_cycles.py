#!/usr/bin/env python3
"""Runs import_cycles.py on small crates, with and without a cycle."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).resolve().with_name("import_cycles.py")

# Here `a` imports `b`, so a test makes a cycle by having `b` import `a`.
CRATE = {
    "lib.rs": "mod a; mod b; mod c; pub use a::A; pub use b::B;",
    "a/mod.rs": "use crate::b::B; pub struct A(B); pub fn make() {}",
    "b/mod.rs": "pub struct B;",
    "c/mod.rs": "mod inner; pub use inner::*; pub use crate::a::A as Renamed;",
    "c/inner.rs": "pub use crate::a::make; pub struct C(crate::A);",
}


def check(changes: dict[str, str]) -> subprocess.CompletedProcess[str]:
    with tempfile.TemporaryDirectory() as folder:
        for name, source in (CRATE | changes).items():
            file = Path(folder, name)
            file.parent.mkdir(exist_ok=True)
            file.write_text(source, encoding="utf-8")
        command = [sys.executable, str(SCRIPT), "."]
        return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)


class ImportCycles(unittest.TestCase):
    def assert_cycle(self, changes: dict[str, str], files: list[str]) -> None:
        done = check(changes)
        self.assertEqual(done.returncode, 1, done.stderr)
        importers = [line.split()[0] for line in done.stdout.splitlines()[1:]]
        self.assertEqual(sorted(importers), files)

    def test_each_way_to_import_closes_a_cycle(self) -> None:
        for source in [
            "use crate::a::A;",
            "use super::a::A as _;",
            "use crate::A;",
            "use crate::{c::{self, Renamed}};",
            "use crate::c::make;",
            "use crate::a::{self as other}; fn f() { other::make() }",
            "use crate::a::*; fn f() { make() }",
            "fn f<'x>(_: &'x str) { let _ = '\"'; crate::a::make(); let _ = '\"'; }",
            "fn f() -> Vec<super::A> { vec![] }",
            "pub use crate::A; fn f(_: A) {}",
            "mod inline { use super::super::A; }",
            "#[cfg(test)] mod tests {} use crate::A;",
            "#[cfg(not(test))] mod real { use crate::A; }",
        ]:
            with self.subTest(source):
                changes = {"b/mod.rs": f"pub struct B; {source}"}
                self.assert_cycle(changes, ["a/mod.rs", "b/mod.rs"])

    def test_a_longer_cycle_is_named_whole(self) -> None:
        changes = {"b/mod.rs": "pub struct B(crate::c::C);"}
        self.assert_cycle(changes, ["a/mod.rs", "b/mod.rs", "c/inner.rs"])

    def test_folders_inside_a_folder_form_no_cycle_either(self) -> None:
        changes = {
            "b/mod.rs": "mod d; mod e; pub struct B;",
            "b/d/mod.rs": "pub struct D(super::e::E);",
            "b/e/mod.rs": "pub struct E(super::d::D);",
        }
        self.assert_cycle(changes, ["b/d/mod.rs", "b/e/mod.rs"])

    def test_files_may_import_each_other_and_their_parent(self) -> None:
        changes = {
            "b/mod.rs": "mod d; mod e; pub struct B(d::D);",
            "b/d.rs": "pub struct D(super::e::E, super::B);",
            "b/e.rs": "pub struct E(super::d::D);",
        }
        done = check(changes)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)

    def test_what_is_no_import_closes_no_cycle(self) -> None:
        for source in [
            "",
            "/// See [`crate::A`].\n/* crate::A /* nested */ crate::A */",
            'const TEXT: [&str; 2] = ["\\" crate::A", r#"" crate::A ""#];',
            "pub use crate::A;",
            "pub(crate) use crate::A;",
            "use other_crate::a::A;",
            "#[cfg(test)] mod tests { use crate::A; fn f() { crate::a::make() } }",
            "#[cfg(all(test, unix))] mod tests;",
        ]:
            with self.subTest(source):
                changes = {"b/mod.rs": f"pub struct B; {source}", "b/tests.rs": "use crate::A;"}
                done = check(changes)
                self.assertEqual(done.returncode, 0, done.stdout + done.stderr)


if __name__ == "__main__":
    unittest.main()
