"""The students of the class, and which of them a file belongs to."""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from ...sheets import fold
from .attempts import File
from .students import Student


@dataclass(frozen=True)
class Member:
    """A student's row in the LMS's gradebook."""

    name: str
    id: str
    logins: Sequence[str] = ()  # and email addresses, and other numbers
    group: str = ""
    late: bool = False
    cell: str = ""  # Canvas has "ex" for excused, and "n/a" for not assigned or still anonymous
    lms: str = "Canvas"

    @property
    def student(self) -> Student:
        return Student(self.name, self.id)


def letters(name: str) -> str:
    """A name's letters and digits, without accents, for comparing it with a file's name.

    >>> letters("O'Neil, Zoë")
    'oneilzoe'
    """
    return "".join(c for c in unicodedata.normalize("NFKD", name).casefold() if c.isalnum())


def plain_name(name: str) -> str:
    """A name without its case and word order, or the ' and zeros that a spreadsheet may drop."""
    return " ".join(sorted(fold(name).lstrip("'0").replace(",", " ").split()))


def same_name(given: str, listed: str) -> bool:
    """True if a name is made of the words of another, in any order, or shares two of them."""
    words = {letters(word) for word in listed.replace(",", " ").split()}
    rest = letters(given)
    for word in sorted(words, key=len, reverse=True):
        rest = rest.replace(word, "")
    shared = words & {letters(word) for word in given.split()}
    return not rest or letters(given) in letters(listed) or len(shared) > 1


class Roster:
    """The class for one lesson. It is empty until a gradebook is given."""

    def __init__(self, members: Sequence[Member], groups: Sequence[Member] = ()) -> None:
        self.members = {member.id: member for member in members}
        self.groups = groups
        self.by_login, self.by_group = defaultdict(set), defaultdict(set)
        for member in members:
            for login in [member.name, *member.logins]:
                self.by_login[letters(login)].add(member.student)
                self.by_login[letters(login.partition("@")[0])].add(member.student)
        for member in [*members, *groups]:
            if member.group:
                listed = self.members.get(member.id, member)
                self.by_group[member.lms, letters(member.group)].add(listed.student)

    def member(self, student: Student) -> Member | None:
        found = self.members.get(student.id)
        return found if found and found.student == student else None

    def group_of(self, sender: Student, lms: str) -> list[Student]:
        """A group's file has its name, with the group's id in Moodle and a member's in Canvas."""
        group = sorted(self.by_group.get((lms, letters(sender.name)), []))
        return group if lms == "Moodle" or sender.id in {each.id for each in group} else []

    def owners(self, sender: Student, lms: str) -> list[Student]:
        """Who gets the mark. A sender who is not in the roster gets it under the file's name."""
        if group := self.group_of(sender, lms):
            return group
        member = self.members.get(sender.id)
        if member and (member.lms == lms == "Canvas" or same_name(sender.name, member.name)):
            return [member.student]
        named = self.by_login.get(letters(sender.name), set())
        return [*named] if len(named) == 1 and lms not in ("Canvas", "Moodle") else [sender]

    def may_be_a_group(self, sender: Student, lms: str) -> bool:
        member = self.members.get(sender.id)
        if not member or lms != "Canvas" or self.group_of(sender, lms):
            return False
        return not same_name(sender.name, member.name)


def senders(files: Sequence[File]) -> dict[File, Student]:
    """Who sent each file. An anonymous one gets its name once Canvas has shown it with one."""
    ordered = sorted(files, key=lambda file: (bool(file.origin.student.id), file.download))
    named = {file.origin.upload: file.origin.student for file in ordered if file.origin.upload}
    revealed = {
        file.origin.student: named[file.origin.upload]
        for file in files
        if file.origin.upload and not file.origin.student.id
        if named[file.origin.upload] != file.origin.student
    }
    return {file: revealed.get(file.origin.student, file.origin.student) for file in files}
