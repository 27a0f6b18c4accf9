"""The roles that a `serve` process can run."""

from enum import StrEnum


class ProcessRole(StrEnum):
    api = "api"
    fanout = "fanout"
    dispatcher = "dispatcher"
    scheduler = "scheduler"
    projector = "projector"
    mailer = "mailer"
