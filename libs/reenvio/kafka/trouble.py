"""What the brokers have lately told any of this process's clients: to slow down, or that they refuse something."""

import time

from aiokafka import errors

REMEMBERED_FOR = 10  # seconds; a role that is being refused tries again sooner


class UnsupportedCompressionError(errors.BrokerResponseError):  # type: ignore[misc]
    errno = 76


class InvalidRecordError(errors.BrokerResponseError):  # type: ignore[misc]
    errno = 87


# Trying again helps only once an operator has changed an ACL, a topic or a setting.
REFUSALS = (
    errors.TopicAuthorizationFailedError,
    errors.GroupAuthorizationFailedError,
    errors.UnknownTopicOrPartitionError,
    errors.MessageSizeTooLargeError,
    errors.RecordListTooLargeError,
    errors.InvalidTimestampError,
    InvalidRecordError,
    UnsupportedCompressionError,
    errors.NotEnoughReplicasError,
    errors.PolicyViolationError,
)


class _Trouble:
    def __init__(self) -> None:
        self.throttled_until = float("-inf")  # on the monotonic clock
        self._refusal = ""
        self._refused_at = float("-inf")

    def note_refusal(self, action: str, error: errors.KafkaError) -> str:
        """Remember a refusal, and return its message."""
        self._refusal, self._refused_at = f"Kafka refuses to {action}: {error}", time.monotonic()
        return self._refusal

    def recent_refusal(self) -> str | None:
        return self._refusal if time.monotonic() - self._refused_at < REMEMBERED_FOR else None


trouble = _Trouble()
