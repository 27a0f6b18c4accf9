"""Starting and stopping aiokafka's clients, with safe defaults and a time limit on every wait."""

import asyncio
import ssl
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from aiokafka import AIOKafkaConsumer
from aiokafka.admin import AIOKafkaAdminClient
from aiokafka.client import AIOKafkaClient
from aiokafka.errors import KafkaError

from reenvio.kafka.aiokafka_patches import discard_fetched, patch_aiokafka
from reenvio.kafka.tokens import Tokens
from reenvio.kafka.trouble import REFUSALS, trouble
from reenvio.model.errors import Unavailable
from reenvio.runtime.client_certificates import offer_certificate, read_certificate
from reenvio.runtime.errors import Fatal
from reenvio.runtime.settings import Settings, variable
from reenvio.runtime.tls import trusting

DEADLINE = 5  # seconds; aiokafka itself would wait for a dead broker for ever
REQUEST_TIMEOUT = DEADLINE - 1  # of a write
BATCH_BYTES = 512 * 1024


class Refused(Unavailable):
    """Kafka answers, but will not do this until an operator changes something."""


class Clients:
    """A factory of aiokafka clients, not yet started, for the cluster that the settings name."""

    def __init__(self, settings: Settings) -> None:
        settings.require("kafka_brokers")
        patch_aiokafka()
        self.session_timeout = settings.kafka_session_timeout
        self.compression = settings.kafka_compression
        self._settings = settings
        self._tokens = Tokens(settings)

    def consumer(self, **overrides: Any) -> AIOKafkaConsumer:
        options = {
            "enable_auto_commit": False,
            "auto_offset_reset": "none",
            "isolation_level": "read_committed",
            "request_timeout_ms": self.session_timeout + 5000,
            "consumer_timeout_ms": 2000,  # of a timer in its fetching, which every change should wake anyway
        }
        return AIOKafkaConsumer(**self._options() | options | overrides)

    def for_producer(self) -> AIOKafkaClient:
        return AIOKafkaClient(**self._options(), request_timeout_ms=REQUEST_TIMEOUT * 1000)

    def admin(self) -> AIOKafkaAdminClient:
        return AIOKafkaAdminClient(**self._options(), request_timeout_ms=20_000)

    @asynccontextmanager
    async def admin_of_command(self) -> AsyncIterator[AIOKafkaAdminClient]:
        """Start an admin client for a command, which an outage or a refusal ends with Fatal."""
        try:
            async with started(self.admin()) as admin:
                yield admin
        except Refused as refusal:
            raise Fatal(str(refusal)) from None
        except Unavailable:
            raise self.unreachable() from None

    def unreachable(self) -> Fatal:
        """Build an error that names each suspect setting, since a broker just hangs up on a wrong protocol or login."""
        if self._tokens.failure:
            return Fatal(self._tokens.failure)
        protocol, brokers = self._settings.kafka_security_protocol, ",".join(self._settings.kafka_brokers)
        suspects = ["REENVIO_KAFKA_BROKERS", "REENVIO_KAFKA_SECURITY_PROTOCOL"]
        if protocol.endswith("SSL"):
            suspects += ["REENVIO_KAFKA_CA_FILE", "REENVIO_KAFKA_CERT_FILE"]
        if protocol.startswith("SASL"):
            suspects += map(variable, ("kafka_sasl_mechanism", *self._settings.kafka_credentials))
        return Fatal(f"Cannot connect to Kafka at {brokers}: check {', '.join(suspects)}")

    def _options(self) -> dict[str, Any]:
        settings = self._settings
        return {
            "bootstrap_servers": list(settings.kafka_brokers),
            "client_id": "reenvio",
            "security_protocol": settings.kafka_security_protocol,
            "ssl_context": _tls(settings) if settings.kafka_security_protocol.endswith("SSL") else None,
            "sasl_mechanism": settings.kafka_sasl_mechanism,
            "sasl_plain_username": settings.kafka_username,
            "sasl_plain_password": settings.kafka_password,
            "sasl_oauth_token_provider": self._tokens,
            "metadata_max_age_ms": 30_000,
        }


def _tls(settings: Settings) -> ssl.SSLContext:
    try:
        context = trusting(settings.kafka_ca_file)
    except OSError as error:
        raise Fatal(f"REENVIO_KAFKA_CA_FILE is wrong: {error}") from None
    if settings.kafka_cert_file:
        offer_certificate(context, read_certificate("REENVIO_KAFKA", settings.kafka_cert_file, settings.kafka_key_file))
    return context


@asynccontextmanager
async def deadline(seconds: float = DEADLINE, *, action: str = "answer") -> AsyncIterator[None]:
    """Raise Unavailable if Kafka fails or does not answer. A record that was being written may still arrive.

    The time for which a quota holds this process back does not count. `action` is what a refusal calls the request.
    """
    loop = asyncio.get_running_loop()
    timer: asyncio.TimerHandle

    def expire_unless_throttled() -> None:
        nonlocal timer
        if (left := trouble.throttled_until + seconds - time.monotonic()) > 0:
            timer = loop.call_later(left, expire_unless_throttled)
        else:
            limit.reschedule(0)

    timer = loop.call_later(seconds, expire_unless_throttled)
    try:
        async with asyncio.timeout(None) as limit:
            yield
    except TimeoutError:
        raise Unavailable("Kafka is not answering; try again shortly") from None
    except REFUSALS as error:
        raise Refused(trouble.note_refusal(action, error)) from None
    except KafkaError as error:
        raise Unavailable("Kafka is not available; try again shortly") from error
    finally:
        timer.cancel()


@asynccontextmanager
async def started(client: Any, *, timeout: float = 15) -> AsyncIterator[Any]:
    """Start a consumer, producer or admin client, and stop it after the block. May raise Unavailable."""
    try:
        async with deadline(timeout):
            await client.start()
        yield client
    finally:
        await _stop(client)


async def _stop(client: Any) -> None:
    # In a task of its own: with the broker down, stopping may hang or raise a stray CancelledError.
    stopping = asyncio.create_task(client.close() if isinstance(client, AIOKafkaAdminClient) else client.stop())
    await asyncio.wait([stopping], timeout=2)
    stopping.cancel()
    stopping.add_done_callback(lambda task: task.cancelled() or task.exception())
    if isinstance(client, AIOKafkaConsumer):
        discard_fetched(client)
