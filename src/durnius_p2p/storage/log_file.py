"""A match's log on disk. It is also the chain's memory: old steps are read back from it when asked for."""

import os
from array import array
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import BinaryIO, Self

from durnius_p2p import jsonlines
from durnius_p2p.protocol.lines import Entry, Line, read_line, write_line
from durnius_p2p.storage.files import insist, saving, sync_folder
from durnius_p2p.problems import CannotSave


class LogFile:
    def __init__(self, path: Path, file: BinaryIO, own_seats: Collection[int]) -> None:
        self.path = path
        self._file = file
        self._own_seats = own_seats
        self._size = 0
        self._starts = array("Q")
        """Where each step's first entry is."""
        self._early: list[Line] = []
        """A log starts with a charter entry, so a closing that comes before any waits here."""

    @classmethod
    def create(cls, wanted: Path, own_seats: Collection[int]) -> Self:
        """A new file, never an old one: if the name is taken, the next of `name-2`, `name-3`, ..."""
        numbers, path = count(2), wanted
        with saving(wanted):
            while True:
                with suppress(FileExistsError):
                    log = cls(path, path.open("xb+", buffering=0), own_seats)
                    with suppress(OSError):  # One may write in a folder that one cannot read.
                        sync_folder(path.parent)
                    return log
                path = wanted.with_stem(f"{wanted.stem}-{next(numbers)}")

    @classmethod
    @contextmanager
    def rewrite(cls, path: Path, own_seats: Collection[int]) -> Iterator[Self]:
        """What is appended in this block replaces the file at its end, all at once. The log then goes on."""
        draft = path.with_name(path.name + ".draft")
        with saving(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            log = cls(path, draft.open("wb+", buffering=0), ())
            try:
                yield log
                os.fsync(log._file.fileno())
                log.close()  # Windows cannot replace an open file.
                insist(partial(draft.replace, path))
            finally:
                log.close()
                draft.unlink(missing_ok=True)
            log._file, log._own_seats = path.open("rb+", buffering=0), own_seats

    def append(self, lines: Sequence[Line]) -> None:
        """Our own lines are on the disk when this returns. Others' can be fetched again."""
        if not self._starts:
            lines = sorted([*self._early, *lines], key=lambda line: not isinstance(line, Entry))
            self._early = [] if lines and isinstance(lines[0], Entry) else lines
            if self._early:
                return
        data = b"".join(map(write_line, lines))
        with saving(self.path):
            self._file.seek(self._size)
            written = 0
            while written < len(data):
                written += self._file.write(data[written:])
            if any(line.seat in self._own_seats for line in lines):
                os.fsync(self._file.fileno())
        if lines and isinstance(lines[0], Entry) and lines[0].step == len(self._starts):
            self._starts.append(self._size)
        self._size += len(data)

    def entries(self, step: int) -> Sequence[Entry]:
        start, end = (
            self._starts[step],
            self._starts[step + 1] if step + 1 < len(self._starts) else self._size,
        )
        with saving(self.path):
            self._file.seek(start)
            data = self._file.read(end - start)
        try:
            lines = [read_line(jsonlines.parse(text)) for _, text in jsonlines.split_lines([data])]
        except jsonlines.Malformed as error:
            raise CannotSave(error.phrase) from None
        return [line for line in lines if isinstance(line, Entry) and line.step == step]

    def close(self) -> None:
        self._file.close()

    def discard(self) -> None:
        """For a proposal that fell through: there was no match. Later lines go nowhere."""
        self.close()
        with suppress(OSError):
            insist(self.path.unlink)
        self._file = Path(os.devnull).open("rb+", buffering=0)  # noqa: SIM115
        self._own_seats = ()
