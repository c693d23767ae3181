"""Recognising the entries of a file that a journal already has."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime

from journal_bot.store import Journal
from journal_bot.store.models import Entry, Revision
from journal_bot.transfer.contents import Contents


def already_there(journal: Journal, contents: Contents) -> dict[int, int]:
    """Pairs entries of the file with the journal's, one to one, so that twins stay twins."""
    imported = journal.entries.fingerprints()
    same = {
        e.id: imported.pop(e.fingerprint) for e in contents.entries if e.fingerprint in imported
    }
    if len(same) == len(contents.entries):
        return same

    # What was written here has no fingerprint. It is known by its time and any wording it has had.
    taken = set(same.values())
    ours = _earlier_texts(journal.revisions.each(of="entry"))
    theirs = _earlier_texts(iter(contents.revisions))
    by_wording, by_id = defaultdict[int, list[int]](list), {}
    for id, at, text in journal.entries.texts():
        moment = datetime.fromisoformat(at).timestamp()
        by_id[id] = moment
        for wording in (text, *ours.get(id, ())):
            by_wording[hash((moment, wording.strip()))].append(id)
    for entry in contents.entries:
        if entry.id in same:
            continue
        moment = entry.written_at.timestamp()
        for wording in (entry.text, *theirs.get(entry.id, ())):
            candidates = by_wording.get(hash((moment, wording.strip())), [])
            while candidates and candidates[-1] in taken:
                candidates.pop()
            if candidates:
                same[entry.id] = candidates[-1]
                break
        else:
            free = by_id.get(entry.id) == moment and entry.id not in taken
            if not (free and _was_continued(journal, entry)):
                continue
            same[entry.id] = entry.id
        taken.add(same[entry.id])
    return same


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
