"""Compares a source's files with what an output holds, to find the work that is left."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from ..sources.pieces import File, Pending
from .output.records import Entry, Record

Chain = list[Entry]
"""The entries that hold a file from its start on, with no gap."""


@dataclass
class Plan:
    pending: list[Pending] = field(default_factory=list)
    replaces_rows: bool = False
    """Whether the output has rows that this work, or work already done, takes the place of."""
    new: list[str] = field(default_factory=list)
    """The files' references, as in `changed` and `gone`."""
    changed: list[str] = field(default_factory=list)
    gone: list[str] = field(default_factory=list)
    unchanged: int = 0
    moved: int = 0
    """How many of the files that are gone have turned out to be among the new ones."""

    def add_new(self, file: File, start: int) -> None:
        self.new.append(file.reference)
        self.pending.append(Pending(file, start))

    def add_changed(self, file: File, start: int) -> None:
        self.changed.append(file.reference)
        self.replaces_rows = True
        self.pending.append(Pending(file, start))


class Unwanted:
    """The entries whose rows are to be removed."""

    def __init__(self, entries: list[Entry]) -> None:
        # By identity, as a file that fails twice alike has equal entries, of which one is to stay.
        self._entries = {id(entry): entry for entry in entries}

    def __bool__(self) -> bool:
        return bool(self._entries)

    def spares(self, record: Record) -> list[bool]:
        """Whether each entry stays."""
        return [id(entry) not in self._entries for entry in record.entries]

    def touches(self, record: Record) -> bool:
        return bool(self) and not all(self.spares(record))


class Holdings:
    """Which rows of an output count. New rows are stored before those they replace are removed."""

    def __init__(self, records: Sequence[Record]) -> None:
        self._chains: dict[str, Chain] = {}
        self._replaced: list[Entry] = []
        self._whole: dict[str, tuple[int, int]] = {}
        """The size and time of the files that are one finished entry, and need no chain."""
        self._whole_records = [record for record in records if record.entries.are_whole_files()]
        for record in self._whole_records:
            self._whole.update(
                zip(record.entries.references, record.entries.versions(), strict=True)
            )
        others = [record for record in records if not record.entries.are_whole_files()]
        if not self._are_there_once(others):
            self._whole, self._whole_records, others = {}, [], list(records)
        self._old = {id(entry) for one in others if one.has_old_cursors for entry in one.entries}
        for record in others:
            for entry in record.entries:
                if entry.start == 0 and entry.reference not in self._chains:
                    self._chains[entry.reference] = [entry]
                else:
                    self._add(entry)

    def _are_there_once(self, others: list[Record]) -> bool:
        count = sum(len(record.entries.references) for record in self._whole_records)
        references = self._whole.keys()
        return count == len(references) and all(
            references.isdisjoint(record.entries.references) for record in others
        )

    def _add(self, entry: Entry) -> None:
        chain = self._chains.get(entry.reference, [])
        kept = _entries_before(chain, entry)
        if kept is None:  # It follows a gap, as a deleted part leaves.
            self._replaced.append(entry)
            return
        self._replaced += chain[kept:]
        chain[kept:] = [entry]

    def plan(self, files: Sequence[File]) -> Plan:
        plan, whole = Plan(replaces_rows=bool(self._replaced)), self._whole
        begun = 0
        for file in [one for one in files if whole.get(one.reference) != (one.size, one.modified)]:
            if file.reference in whole:
                plan.add_changed(file, 0)
            elif (chain := self._chains.get(file.reference)) is None:
                plan.add_new(file, 0)
            elif (chain[0].size, chain[0].modified) != (file.size, file.modified) or (
                id(chain[-1]) in self._old and (chain[-1].is_retried or not chain[-1].is_last)
            ):
                plan.add_changed(file, 0)
            elif (finished := _finished_entries(chain)) < len(chain):
                plan.add_changed(file, chain[finished].start)
            elif not chain[-1].is_last:
                plan.add_new(file, chain[-1].end)
                begun += 1
        plan.unchanged = len(files) - len(plan.pending)
        if len(whole) + len(self._chains) > len(files) - len(plan.new) + begun:
            plan.gone = sorted(self._gone(files))
            # Some of the new files may be these, and their rows then replace those that are held.
            versions = {(entry.size, entry.modified) for entry in self._firsts(set(plan.gone))}
            plan.replaces_rows |= any(
                (work.file.size, work.file.modified) in versions for work in plan.pending
            )
        return plan

    def _gone(self, files: Sequence[File]) -> set[str]:
        """A folder that cannot be read is listed as a file. What is in it may still be there."""
        listed = {file.reference for file in files}
        missing = (self._whole.keys() - listed) | (self._chains.keys() - listed)
        unread = {file.reference for file in files if not file.size and not file.modified}
        return {name for name in missing if unread.isdisjoint(_folders(name))}

    def copied(self, gone: Collection[str], arrived: Iterable[Record]) -> list[Entry]:
        """The first entry of each that is `gone`, and of which a copy has `arrived`."""
        if not gone:
            return []
        missing = set(gone)
        identities = {
            _identity(entry)
            for record in arrived
            for entry in record.entries
            if entry.checksum is not None and entry.reference not in missing
        }
        return [one for one in self._firsts(missing) if _identity(one) in identities]

    def unwanted(self, files: Sequence[File], prune: bool, moved: Collection[str] = ()) -> Unwanted:
        gone = self._gone(files) if prune else self._folders_read_since(files).union(moved)
        return Unwanted(self._replaced + list(self._entries_of(gone)))

    def _entries_of(self, references: set[str]) -> Iterator[Entry]:
        for name in references:
            yield from self._chains.get(name, [])
        for record in self._whole_records:
            if references and not references.isdisjoint(record.entries.references):
                yield from (entry for entry in record.entries if entry.reference in references)

    def _firsts(self, references: set[str]) -> Iterator[Entry]:
        return (entry for entry in self._entries_of(references) if entry.start == 0)

    def _folders_read_since(self, files: Sequence[File]) -> set[str]:
        """Each has a row that says it cannot be read, which is no longer true."""
        unread = {name for name, chain in self._chains.items() if chain[0].is_retried}
        if not unread:
            return set()
        return unread & {folder for file in files for folder in _folders(file.reference)}


def _identity(entry: Entry) -> tuple[int, int, int | None]:
    return entry.size, entry.modified, entry.checksum


def _entries_before(chain: Chain, entry: Entry) -> int | None:
    """How many entries of `chain` lead up to `entry`, or None if they do not reach it."""
    if chain and (chain[0].size, chain[0].modified) == (entry.size, entry.modified):
        tail = chain[-1]
        is_done_again = tail.is_retried and tail.start == entry.start
        if tail.end == entry.start and not tail.is_last and not is_done_again:
            return len(chain)
        finished = _finished_entries(chain)
        if finished < len(chain) and chain[finished].start == entry.start:
            return finished
    return 0 if chain and entry.start == 0 else None


def _finished_entries(chain: Chain) -> int:
    """How many entries stay as they are."""
    count = next((at for at, entry in enumerate(chain) if entry.is_retried), len(chain))
    while count and chain[count - 1].end < 0:
        count -= 1
    return count


def _folders(reference: str) -> Iterator[str]:
    while reference := reference.rpartition("/")[0]:
        yield reference
