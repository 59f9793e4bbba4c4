"""What goes into the archives of the browser's Python, and how. They are the same every time.

The package's build runs this file too, so it imports only the standard library.
"""

import gzip
import hashlib
import io
import re
import zipfile
from collections.abc import Mapping

LEFT_OUT = [
    r"explorer/claims/",  # which hold the lessons' solutions
    r"explorer/models/pytorch/",
    r"explorer_app/(delivery|homework|lab|lessons|packing|views/lessons)/",
    r"explorer_app/computing/(batch|cache|clients|precomputed|waiting)\.py",
    r"explorer_app/(arguments|cli|main|views/registry)\.py",
    r"explorer_app/views/.*snippet[^/]*\.py",
    r"param/(ipython|mypy_plugin)\.py",
]
UNIX, READABLE_FILE = 3, 0o100644 << 16  # so that anyone can read a zip's files, whichever system wrote it


def is_for_browser(path: str) -> bool:
    return not re.match("|".join(LEFT_OUT), path)


def bytecode_key(path: str, source: bytes) -> str:
    """A module's bytecode is stored under this name, so that of an earlier version of the file is never found."""
    return f"{path}/{hashlib.sha256(source).hexdigest()}"


def zipped(files: Mapping[str, bytes], method: int = zipfile.ZIP_DEFLATED) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            member = zipfile.ZipInfo(name)  # undated
            member.create_system, member.external_attr = UNIX, READABLE_FILE
            archive.writestr(member, content, method)
    return buffer.getvalue()


def unzipped(archive: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(archive)) as opened:
        return {name: opened.read(name) for name in opened.namelist() if not name.endswith("/")}


def packed(files: Mapping[str, bytes]) -> bytes:
    """A zip that is gzipped as a whole. It is smaller than a usual zip, and the browser inflates it, not Python."""
    return gzipped(zipped(files, zipfile.ZIP_STORED))


def gzipped(content: bytes) -> bytes:
    return gzip.compress(content, 7, mtime=0)  # higher levels take twice as long, and save under 1%
