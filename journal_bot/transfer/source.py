"""The file, folder or zip archive to import, as named files within a limit on size."""

import os
import shutil
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from journal_bot.errors import JournalError
from journal_bot.transfer.items import UnknownFormat

MB = 1_000_000
MAX_TEXT_BYTES = 500 * MB
MAX_ATTACHMENT_BYTES = 20_000 * MB

_ENCRYPTED = 0x1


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
    text_limit: int
    attachment_limit: int

    def texts(self, members: Sequence[Member]) -> Iterator[str]:
        _refuse_over(self.text_limit, members, "text")
        for member in members:
            try:
                with member.open() as file:
                    text = file.read(member.size + 1).decode(self.encoding or "utf-8-sig")
            except LookupError:
                raise JournalError(f"--encoding: there is no {self.encoding!r}.") from None
            except UnicodeError:
                raise self._not_text(member) from None
            if "\0" in text:
                raise self._not_text(member)
            yield text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")

    def unpack(self, members: Sequence[Member], targets: Sequence[Path]) -> None:
        _refuse_over(self.attachment_limit, members, "attachments")
        for member, target in zip(members, targets, strict=True):
            with member.open() as packed, target.open("wb") as out:
                shutil.copyfileobj(packed, out)
                out.flush()
                os.fsync(out.fileno())

    def _not_text(self, member: Member) -> JournalError:
        return JournalError(
            f"{member.name.name!r} is not {self.encoding or 'UTF-8'} text. Save it as UTF-8, or "
            "name its encoding with --encoding, such as gb18030, cp1252 or utf-16."
        )


@contextmanager
def open_source(path: Path, encoding: str | None, limit: int | None = None) -> Iterator[Source]:
    """`limit`, in bytes once unpacked, stands in for the usual limits."""
    limits = (limit or MAX_TEXT_BYTES, limit or MAX_ATTACHMENT_BYTES)
    if path.is_dir():
        yield Source(list(_in_folder(path)), False, encoding, *limits)
    elif not path.is_file():
        raise JournalError(f"{path} is not a file or a folder.")
    elif path.suffix.lower() == ".zip" or zipfile.is_zipfile(path):
        try:
            with zipfile.ZipFile(path) as archive:
                yield Source(list(_in_archive(archive)), False, encoding, *limits)
        except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeDecodeError):
            raise UnknownFormat("The zip archive is damaged or incomplete.") from None
    else:
        yield Source([_on_disk(path, path.parent)], True, encoding, *limits)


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
        name = PurePosixPath(info.filename.replace("\\", "/"))
        if not info.is_dir() and not any(map(_is_hidden, name.parts)):
            yield Member(name, info.file_size, partial(_open_packed, archive, info))


def _open_packed(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> IO[bytes]:
    # Only with these two methods does zipfile stop unpacking at the size that a member declares.
    is_plain = info.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
    if info.flag_bits & _ENCRYPTED or not is_plain:
        raise JournalError(
            "The zip archive has a password or an unusual compression. "
            "Unpack it, and import the folder."
        )
    return archive.open(info)


def _is_hidden(name: str) -> bool:
    return name.startswith(".") or name == "__MACOSX"


def _refuse_over(limit: int, members: Sequence[Member], what: str) -> None:
    if (size := sum(member.size for member in members)) > limit:
        raise JournalError(
            f"That is {-(-size // MB):,} MB of {what}, and this import takes up to "
            f"{limit // MB:,} MB."
        )
