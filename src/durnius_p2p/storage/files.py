"""Writing files so that a crash leaves the old content or the new, and reading them in pieces."""

import errno
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from durnius_p2p.problems import CannotSave, Unreadable, cause
from durnius_p2p.words import printable, say

_CHUNK_BYTES = 65_536
_RETRIES = 20
_RETRY_SECONDS = 0.05


def shown(path: Path) -> str:
    return printable(str(path), 500)


@contextmanager
def saving(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CannotSave(say("Cannot write {path}: {cause}.", path=shown(path), cause=cause(error))) from None


def write_atomically(path: Path, data: bytes, *, durable: bool) -> None:
    """Readable by the owner only. If `durable`, it is on the disk when this returns."""
    draft = path.with_name(f"{path.name}.{os.getpid()}.draft")
    with saving(path):
        try:
            with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                file.write(data)
                if durable:
                    file.flush()
                    os.fsync(file.fileno())
            insist(partial(draft.replace, path))
        except OSError:
            draft.unlink(missing_ok=True)
            raise
        if durable:
            sync_folder(path.parent)


def insist(change: Callable[[], object]) -> None:
    """Windows cannot replace or delete a file that is open, and a virus scanner opens each new one briefly."""
    for _ in range(_RETRIES):
        with suppress(PermissionError):
            change()
            return
        time.sleep(_RETRY_SECONDS)
    change()


def sync_folder(folder: Path) -> None:
    """Make a new name in it durable. Windows cannot open a folder, and journals names by itself."""
    if sys.platform != "win32":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
            if sys.platform == "darwin":  # There, fsync leaves everything in the drive's own cache.
                import fcntl

                with suppress(OSError):  # Not on every kind of disk.
                    fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
        except OSError as error:
            if error.errno not in (errno.EINVAL, errno.ENOTSUP):  # Some shared folders cannot.
                raise
        finally:
            os.close(descriptor)


def chunks(path: Path) -> Iterator[bytes]:
    try:
        with path.open("rb") as file:
            while chunk := file.read(_CHUNK_BYTES):
                yield chunk
    except OSError as error:
        raise Unreadable(
            say("Cannot read {path}: {cause}. Check the name.", path=shown(path), cause=cause(error))
        ) from None
