"""The only module that uses aiokafka's internals: it fixes its connections, and the requests to a coordinator."""

import asyncio
import time
from collections.abc import Collection
from typing import Any

import structlog
from aiokafka import AIOKafkaConsumer, TopicPartition, codec, conn, errors
from aiokafka.protocol.commit import OffsetFetchRequest
from aiokafka.protocol.group import HeartbeatRequest, SyncGroupRequest

from reenvio.kafka.offsets import Checkpoint
from reenvio.model.types import Millis
from reenvio.runtime.errors import Fatal

log = structlog.get_logger()

_MOVED = (errors.GroupCoordinatorNotAvailableError, errors.NotCoordinatorForGroupError)
_DENIED = (errors.GroupAuthorizationFailedError, errors.TopicAuthorizationFailedError)
_STILL_A_MEMBER = (errors.NoError, errors.RebalanceInProgressError)


class _Connection(conn.AIOKafkaConnection):  # type: ignore[misc]
    def send(self, request: Any, expect_response: bool = True) -> Any:
        # Writing to a socket that uvloop has just closed raises RuntimeError. aiokafka expects only OSError, so that
        # would end whichever of its background tasks was sending, and the client would hang for good.
        if self._writer is not None and self._writer.is_closing():
            self.close(reason=conn.CloseReason.CONNECTION_BROKEN)
        return super().send(request, expect_response)


def patch_aiokafka() -> None:
    conn.AIOKafkaConnection = _Connection
    # It has no setting for zstd's level. On batches of events, 1 takes half the time of its 3, and no more space.
    codec.zstd_encode.__defaults__ = (1,)


def set_prefetch_wait(consumer: AIOKafkaConsumer, seconds: float) -> None:
    """While a partition has records that nobody has taken, no other on its broker is fetched for this long."""
    consumer._fetcher._prefetch_backoff = seconds


class Coordinator:
    """Takes a started consumer that has not yet subscribed."""

    def __init__(self, consumer: AIOKafkaConsumer, group: str, session_timeout: Millis) -> None:
        self.consumer = consumer
        self.group = group
        self._lease = 0.9 * session_timeout / 1000
        self._inner = consumer._coordinator
        self._send = self._inner._send_req
        self._inner._send_req = self._send_checked
        self._confirmed_at = float("-inf")

    def session_is_alive(self) -> bool:
        """True only while the group cannot yet have expired this member's session."""
        return time.monotonic() - self._confirmed_at < self._lease

    @property
    def generation(self) -> int:
        """It grows by one with each rebalance."""
        return int(self._inner.generation)

    def raise_errors(self) -> None:
        """aiokafka stops coordinating until its last error has been raised to a caller."""
        self._inner.check_errors()

    async def wait_or_raise(self, error: errors.KafkaError) -> None:
        """Pause briefly after a transient error. Raise for a permanent one."""
        if isinstance(error, errors.InvalidSessionTimeoutError):
            raise Fatal("REENVIO_KAFKA_SESSION_TIMEOUT is outside what the brokers allow")
        if isinstance(error, _DENIED):
            raise Fatal(f"Kafka does not let REENVIO_KAFKA_USERNAME work as {self.group}: {error}")
        if self._inner._coordination_task.done() or self.consumer._fetcher.error_future.done():
            raise error
        log.warning("will try again", step=f"consume as {self.group}", cause=str(error))
        await asyncio.sleep(0.2)

    async def committed(self, partitions: Collection[TopicPartition]) -> dict[TopicPartition, Checkpoint]:
        """The group's commits with their metadata, which the consumer's own `committed` drops."""
        found = await self._inner.fetch_committed_offsets(list(partitions))
        return {partition: Checkpoint.read(*commit) for partition, commit in found.items()}

    async def _send_checked(self, request: Any) -> Any:
        # Taken before sending: a reply that is read after a long freeze does not show that the session is still alive.
        sent_at = time.monotonic()
        response = await self._send(request)
        error = errors.for_code(getattr(response, "error_code", 0))
        if isinstance(request, HeartbeatRequest | SyncGroupRequest) and error in _STILL_A_MEMBER:
            self._confirmed_at = sent_at
        # aiokafka ignores this code, and so reads "ask another broker" as "nothing was committed".
        if isinstance(request, OffsetFetchRequest) and error is not errors.NoError:
            if error in _MOVED:
                self._inner.coordinator_dead()
            raise error()
        return response
