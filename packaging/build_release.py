#!/usr/bin/env python3
"""Builds the release files of one target: a wheel, an archive, and a checksum for each.

It needs Rust with the target, and the packages of requirements.txt. The archive's completions come
from the new binary, so a target that cannot run here needs cargo's CARGO_TARGET_<TARGET>_RUNNER.
"""

import argparse
import hashlib
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from dependency_licences import licences_for
from system_libraries import foreign_libraries

ROOT = Path(__file__).resolve().parent.parent
CRATE = ROOT / "crates" / "batch"
# maturin takes a wheel's licences from the crate's folder, so this lies there during the build.
THIRD_PARTY_LICENCES = CRATE / "LICENSE-THIRD-PARTY"

# Each shell looks for its completions under a name of its own.
COMPLETIONS = {
    "bash": "ladderpipe.bash",
    "elvish": "ladderpipe.elv",
    "fish": "ladderpipe.fish",
    "powershell": "_ladderpipe.ps1",
    "zsh": "_ladderpipe",
}


def cargo_variable(target: str, setting: str) -> str:
    return f"CARGO_TARGET_{target}_{setting}".upper().replace("-", "_")


def build_wheel(target: str, folder: Path) -> Path:
    command = ["maturin", "build", "--release", "--target", target, "--out", str(folder)]
    environment = dict(os.environ)
    if target.endswith("linux-gnu"):
        # zig links against glibc 2.17, and maturin refuses a binary that needs a later one.
        command += ["--zig", "--compatibility", "manylinux2014"]
    if target.endswith("windows-msvc"):
        # Otherwise the binary needs Visual C++'s runtime, which is no part of Windows.
        environment[cargo_variable(target, "RUSTFLAGS")] = "-C target-feature=+crt-static"
    subprocess.run(command, cwd=CRATE, env=environment, check=True)
    (wheel,) = folder.glob("*.whl")
    return wheel


def unpack_binary(wheel: Path, folder: Path) -> Path:
    with zipfile.ZipFile(wheel) as archive:
        (member,) = [name for name in archive.namelist() if ".data/scripts/" in name]
        binary = folder / Path(member).name
        binary.write_bytes(archive.read(member))
    binary.chmod(0o755)
    return binary


def write_completions(target: str, binary: Path, folder: Path) -> None:
    runner = shlex.split(os.environ.get(cargo_variable(target, "RUNNER"), ""))
    folder.mkdir()
    for shell, name in COMPLETIONS.items():
        with (folder / name).open("wb") as file:
            subprocess.run([*runner, str(binary), "completions", shell], stdout=file, check=True)


def build_archive(target: str, wheel: Path, work: Path) -> Path:
    """Packs the wheel's own binary, so that both ways to install give the same program."""
    version = wheel.name.split("-")[1]
    folder = work / f"ladderpipe-{version}-{target}"
    folder.mkdir()
    binary = unpack_binary(wheel, folder)
    is_for_windows = "windows" in target
    if is_for_windows and (libraries := foreign_libraries(binary)):
        sys.exit(f"error: {binary.name} needs {', '.join(libraries)}, which Windows may not have")
    write_completions(target, binary, folder / "completions")
    for file in [ROOT / "README.md", *CRATE.glob("LICENSE-*")]:
        shutil.copy(file, folder)
    shutil.copytree(ROOT / "docs", folder / "docs")
    kind = "zip" if is_for_windows else "gztar"
    return Path(shutil.make_archive(str(folder), kind, root_dir=work, base_dir=folder.name))


def write_checksum(file: Path) -> None:
    """Writes the line that `sha256sum --check` reads."""
    digest = hashlib.sha256(file.read_bytes()).hexdigest()
    file.with_name(f"{file.name}.sha256").write_bytes(f"{digest}  {file.name}\n".encode())


def build_release(target: str, out: Path) -> None:
    out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as work:
        wheel = build_wheel(target, Path(work))
        for file in (wheel, build_archive(target, wheel, Path(work))):
            released = Path(shutil.copy(file, out))
            write_checksum(released)
            print(released)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", help="a target of Rust, such as x86_64-unknown-linux-gnu")
    parser.add_argument("--out", type=Path, default=ROOT / "dist", help="dist/ by default")
    arguments = parser.parse_args()
    THIRD_PARTY_LICENCES.write_bytes(licences_for(CRATE, arguments.target).encode())
    try:
        build_release(arguments.target, arguments.out)
    except subprocess.CalledProcessError as failure:
        sys.exit(f"error: {shlex.join(failure.cmd)} exits {failure.returncode}")
    finally:
        THIRD_PARTY_LICENCES.unlink()


if __name__ == "__main__":
    main()
