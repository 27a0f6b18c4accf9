"""Failures that need an operator."""


class Fatal(Exception):
    """The command cannot go on. The message is one line that names the cause."""


class Halt(Fatal):
    """A role cannot go on without skipping or repeating work. The process's other roles keep running."""
