"""The file, folder or zip archive to import, as named files within a limit on size."""

import json
import os
import shutil
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from journal_bot.texts import import_faults as faults
from journal_bot.transfer.items import MAX_ENTRIES, ImportFault, UnknownFormat

MB = 1_000_000

_ENCRYPTED, _NAMED_IN_UTF8 = 0x1, 0x800


@dataclass(frozen=True)
class Limits:
    text_bytes: int
    attachment_bytes: int
    values: int  # two characters of JSON or CSV can take a hundred bytes once parsed
    entries: int


ON_COMMAND_LINE = Limits(500 * MB, 20_000 * MB, values=30_000_000, entries=MAX_ENTRIES)
IN_CHAT = Limits(50 * MB, 50 * MB, values=4_000_000, entries=100_000)


@dataclass(frozen=True)
class Member:
    name: PurePosixPath  # a label from outside, never a place to write to
    size: int
    open: Callable[[], IO[bytes]]


@dataclass
class Source:
    members: list[Member]
    is_one_file: bool
    encoding: str | None
    limits: Limits

    def texts(self, members: Sequence[Member]) -> Iterator[str]:
        _refuse_over(self.limits.text_bytes, members)
        values = 0
        for member in members:
            text = self._decoded(member)
            # Every value starts at one of these marks, so counting them needs no parsing.
            marks = ",[{" if member.name.suffix.lower() == ".json" else ",[{;|\t\n"
            values += sum(map(text.count, marks))
            if values > self.limits.values:
                raise ImportFault(faults.TOO_MANY_VALUES(limit=f"{self.limits.values:,}"))
            yield text

    def unpack(self, members: Sequence[Member], targets: Sequence[Path]) -> None:
        _refuse_over(self.limits.attachment_bytes, members)
        for member, target in zip(members, targets, strict=True):
            with member.open() as packed, target.open("wb") as out:
                shutil.copyfileobj(packed, out)
                out.flush()
                os.fsync(out.fileno())

    def _decoded(self, member: Member) -> str:
        with member.open() as file:
            data = file.read(member.size + 1)
        try:
            # By the byte-order mark, which Notepad and Excel write with UTF-16.
            text = data.decode(self.encoding or json.detect_encoding(data))
        except LookupError:
            raise ImportFault(faults.NO_ENCODING(name=repr(self.encoding))) from None
        except UnicodeError:
            text = "\0"
        if "\0" in text:
            encoding = self.encoding or "UTF-8"
            raise ImportFault(faults.NOT_TEXT(name=repr(member.name.name), encoding=encoding))
        return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


@contextmanager
def open_source(path: Path, encoding: str | None, limits: Limits) -> Iterator[Source]:
    if path.is_dir():
        yield Source(list(_in_folder(path)), False, encoding, limits)
    elif not path.is_file():
        raise ImportFault(faults.NO_FILE(name=path))
    elif path.suffix.lower() == ".zip" or zipfile.is_zipfile(path):
        try:
            with zipfile.ZipFile(path) as archive:
                yield Source(list(_in_archive(archive)), False, encoding, limits)
        except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeDecodeError):
            raise UnknownFormat(faults.DAMAGED_ZIP) from None
    else:
        yield Source([_on_disk(path, path.parent)], True, encoding, limits)


def _in_folder(folder: Path) -> Iterator[Member]:
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if not _is_hidden(name))
        for name in sorted(files):
            if not _is_hidden(name) and (path := Path(parent, name)).is_file():
                yield _on_disk(path, folder)


def _on_disk(path: Path, root: Path) -> Member:
    name = PurePosixPath(path.relative_to(root).as_posix())
    return Member(name, path.stat().st_size, lambda: path.open("rb"))


def _in_archive(archive: zipfile.ZipFile) -> Iterator[Member]:
    for info in sorted(archive.infolist(), key=lambda info: info.filename):
        name = PurePosixPath(_name(info).replace("\\", "/"))
        if not info.is_dir() and not any(map(_is_hidden, name.parts)):
            yield Member(name, info.file_size, partial(_open_packed, archive, info))


def _name(info: zipfile.ZipInfo) -> str:
    """macOS writes UTF-8 without saying so, and Chinese Windows writes its own code page."""
    if not info.flag_bits & _NAMED_IN_UTF8:
        for encoding in ("utf-8", "gb2312"):
            with suppress(UnicodeError):
                return info.filename.encode("cp437").decode(encoding)
    return info.filename


def _open_packed(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> IO[bytes]:
    # Only with these two methods does zipfile stop unpacking at the size that a member declares.
    is_plain = info.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
    if info.flag_bits & _ENCRYPTED or not is_plain:
        raise ImportFault(faults.LOCKED_ZIP)
    return archive.open(info)


def _is_hidden(name: str) -> bool:
    return name.startswith(".") or name == "__MACOSX"


def _refuse_over(limit: int, members: Sequence[Member]) -> None:
    if (size := sum(member.size for member in members)) > limit:
        raise ImportFault(faults.TOO_LARGE(size=f"{-(-size // MB):,}", limit=f"{limit // MB:,}"))
