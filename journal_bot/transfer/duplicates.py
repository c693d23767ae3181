"""Recognising the entries of a file that a journal has, or once had."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from itertools import chain, pairwise

from journal_bot.store import Journal
from journal_bot.store.models import Entry, Link, Note, Revision
from journal_bot.store.removals import Removals, digest, digests, lines
from journal_bot.transfer.contents import Contents

# The share of the shorter text that two entries of one moment must have in common to be one.
_ALIKE = 0.8
_ALIKE_IF_ALONE = 0.5  # in a file that was imported before, where neither side has another
# A date alone can be the moment of thousands, and each pair has to be compared.
_MOST_COMPARED = 20


@dataclass
class Known:
    """By the file's ids."""

    same: dict[int, int] = field(default_factory=dict)  # as the journal's
    edited: set[int] = field(default_factory=set)  # of those, the ones with new words in the file
    joined: set[int] = field(default_factory=set)  # now part of another entry
    removed: set[int] = field(default_factory=set)  # forgotten or undone

    def __contains__(self, id: int) -> bool:
        return id in self.same or id in self.joined or id in self.removed


def recognise(journal: Journal, contents: Contents) -> Known:
    """Entries are paired one to one, so that twins stay twins."""
    imported = journal.entries.fingerprints()
    known = Known(
        {e.id: imported.pop(e.fingerprint) for e in contents.entries if e.fingerprint in imported}
    )
    for step in (_pair_by_wording, _find_removed, _pair_by_likeness, _find_joined):
        if rest := [entry for entry in contents.entries if entry.id not in known]:
            step(journal, contents, rest, known)
    return known


def _pair_by_wording(journal: Journal, contents: Contents, rest: list[Entry], known: Known) -> None:
    """What was written here has no fingerprint. It is known by its time and any wording."""
    taken = set(known.same.values())
    ours = _earlier_texts(journal.revisions.each(of="entry"))
    theirs = _earlier_texts(iter(contents.revisions))
    by_wording, by_id = defaultdict[int, list[int]](list), {}
    for id, at, text in journal.entries.texts():
        moment = datetime.fromisoformat(at).timestamp()
        by_id[id] = moment
        for wording in (text, *ours.get(id, ())):
            by_wording[hash((moment, wording.strip()))].append(id)
    for entry in rest:
        moment = entry.written_at.timestamp()
        for wording in (entry.text, *theirs.get(entry.id, ())):
            candidates = by_wording.get(hash((moment, wording.strip())), [])
            while candidates and candidates[-1] in taken:
                candidates.pop()
            if candidates:
                known.same[entry.id] = candidates[-1]
                break
        else:
            free = by_id.get(entry.id) == moment and entry.id not in taken
            if not (free and _was_continued(journal, entry)):
                continue
            known.same[entry.id] = entry.id
        taken.add(known.same[entry.id])


def _earlier_texts(revisions: Iterator[Revision]) -> dict[int, list[str]]:
    earlier = defaultdict(list)
    for revision in revisions:
        if revision.of == "entry":
            earlier[revision.entry_id].append(revision.content["text"])
    return earlier


def _was_continued(journal: Journal, entry: Entry) -> bool:
    """Adding to an entry leaves no revision, so an earlier export has only its beginning."""
    here = None if entry.fingerprint else journal.entries.get(entry.id)
    return bool(here and here.text.startswith(entry.text))


def _find_removed(journal: Journal, _: Contents, rest: list[Entry], known: Known) -> None:
    removals = Removals(journal)
    gone = removals.forgotten()
    for undone in removals.undone.each():
        entry = undone.parts.entry
        gone |= digests(entry.text, entry.written_at) | {digest(entry.fingerprint or "")}
        for link in undone.parts.links:
            gone |= digests(link.text, link.at) if link.text else set()
    for entry in rest if gone else ():
        # By weight, so that a heading alone does not count, and a new line does not hide it.
        weights = (
            (len(line) + 1) * (1 if digest(line, entry.written_at) in gone else -1)
            for line in lines(entry.text) or [""]
        )
        if (entry.fingerprint and digest(entry.fingerprint) in gone) or sum(weights) > 0:
            known.removed.add(entry.id)


def _pair_by_likeness(
    journal: Journal, contents: Contents, rest: list[Entry], known: Known
) -> None:
    """An entry that the file no longer has, and one of the same moment that it has instead."""
    taken, free = set(known.same.values()), defaultdict[object, list[int]](list)
    wanted = {key for entry in rest for key in _moments(entry.written_at)}
    for id, at, _text in journal.entries.texts():
        for key in wanted.intersection(_moments(datetime.fromisoformat(at))):
            if id not in taken and len(free[key]) < _MOST_COMPARED:
                free[key].append(id)
    ids = sorted({id for some in free.values() for id in some})
    ours = {one.id: (one, _pairs(one.text)) for one in journal.entries.of_entries(ids)}
    in_file, scored = Counter(entry.written_at for entry in contents.entries), []
    for entry in rest:
        near = {id for key in _moments(entry.written_at) for id in free.get(key, ())}
        theirs = _pairs(entry.text) if near else set()
        alone = taken and len(near) == in_file[entry.written_at] == 1
        for here, pairs in (ours[id] for id in near):
            shared = len(pairs & theirs) / (min(len(pairs), len(theirs)) or 1)
            if shared >= (_ALIKE_IF_ALONE if alone else _ALIKE):
                scored.append((shared, -entry.id, here.id, entry.text not in here.text))
    for _shared, id, here_id, has_new_words in sorted(scored, reverse=True):
        if -id not in known.same and here_id not in taken:
            known.same[-id] = here_id
            taken.add(here_id)
            if has_new_words:
                known.edited.add(-id)


def _find_joined(journal: Journal, _: Contents, rest: list[Entry], known: Known) -> None:
    """Since the export, it was added to the entry before it or became a note."""
    paired = set(known.same.values())
    notes_and_messages: Iterator[Note | Link] = chain(journal.notes.each(), journal.links.each())
    parts = {
        hash((part.at.timestamp(), part.text))
        for part in notes_and_messages
        if part.text and part.entry_id in paired
    }
    known.joined |= {e.id for e in rest if hash((e.written_at.timestamp(), e.text)) in parts}


def _moments(at: datetime) -> tuple[object, object]:
    """The time on the wall too, which holds when a file has no zone and the user changes theirs."""
    return at.timestamp(), at.replace(tzinfo=None)


def _pairs(text: str) -> set[tuple[str, str]]:
    """Of neighbouring characters, which serve for Chinese as for English."""
    return set(pairwise(" ".join(text.lower().split())))


def likeness(one: str, other: str) -> float:
    ours, theirs = _pairs(one), _pairs(other)
    return len(ours & theirs) / (len(ours | theirs) or 1)
