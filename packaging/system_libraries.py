"""Whether a Windows binary starts on a machine that has nothing but Windows."""

from pathlib import Path

import pefile  # type: ignore[import-not-found]

# Each of these comes with Windows 10. Add another only if it does too.
SYSTEM_LIBRARIES = {
    "advapi32.dll",
    "bcrypt.dll",
    "bcryptprimitives.dll",
    "kernel32.dll",
    "msvcrt.dll",
    "ntdll.dll",
    "psapi.dll",
    "shell32.dll",
    "user32.dll",
    "userenv.dll",
    "ws2_32.dll",
}
SYSTEM_PREFIX = "api-ms-win-"


def foreign_libraries(binary: Path) -> list[str]:
    """The DLLs that it imports, other than those of the system."""
    imports = pefile.PE(data=binary.read_bytes()).DIRECTORY_ENTRY_IMPORT
    names = {entry.dll.decode().lower() for entry in imports}
    return sorted(name for name in names - SYSTEM_LIBRARIES if not name.startswith(SYSTEM_PREFIX))
