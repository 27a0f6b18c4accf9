"""What a `serve` process can be."""

from enum import StrEnum


class Role(StrEnum):
    api = "api"
    fanout = "fanout"
    dispatcher = "dispatcher"
    scheduler = "scheduler"
    projector = "projector"
