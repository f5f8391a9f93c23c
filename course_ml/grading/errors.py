"""What can go wrong in grading, by whose fault it is."""


class GradingError(Exception):
    """The instructor's input or machine will not do. Nothing is graded."""


class Unreadable(Exception):
    """One submitted file cannot be graded. It is listed with this reason, and the rest go on."""


class GraderFault(Exception):
    """The grader itself failed on one submission, which gets no score, and never a zero."""
