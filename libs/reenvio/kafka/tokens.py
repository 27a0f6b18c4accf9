"""Getting the tokens of SASL OAUTHBEARER: from a file that another program renews, or from an OAuth 2 server."""

import time
from base64 import b64encode

import aiohttp
from aiokafka.abc import AbstractTokenProvider
from aiokafka.errors import KafkaConnectionError

from reenvio.model.errors import Invalid
from reenvio.model.token_grants import grant_form, read_grant
from reenvio.runtime.settings import Settings
from reenvio.runtime.tls import for_https

USUAL_LIFE = 60  # seconds, for a token whose server does not say


class Tokens(AbstractTokenProvider):  # type: ignore[misc]
    """A token provider, which aiokafka asks once for each new connection."""

    def __init__(self, settings: Settings) -> None:
        self.failure: str | None = None  # of the latest try
        self._settings = settings
        self._token, self._renew_at = "", float("-inf")

    async def token(self) -> str:
        file = self._settings.kafka_token_file
        try:
            token = file.read_text(encoding="utf-8-sig").strip() if file else await self._granted()
        except (OSError, ValueError, Invalid, aiohttp.ClientError) as error:
            self.failure = f"REENVIO_KAFKA_TOKEN_{'FILE' if file else 'URL'} gave no token: {str(error) or 'timed out'}"
            raise KafkaConnectionError(self.failure) from None  # any other error would end one of aiokafka's tasks
        self.failure = None
        return token

    def extensions(self) -> dict[str, str]:
        return dict(self._settings.kafka_sasl_extensions)

    async def _granted(self) -> str:
        """Get a token by the client credentials grant, and reuse it for half of its life."""
        if (asked_at := time.monotonic()) > self._renew_at:
            settings = self._settings
            client = b64encode(f"{settings.kafka_username}:{settings.kafka_password}".encode()).decode()
            async with aiohttp.request(
                "POST",
                settings.kafka_token_url,
                data=grant_form(settings.kafka_token_scope, settings.kafka_token_audience),
                headers={"Authorization": f"Basic {client}"},
                timeout=aiohttp.ClientTimeout(4),
                ssl=for_https(),
                raise_for_status=True,
            ) as answer:
                grant = read_grant(await answer.read())
            self._token, self._renew_at = grant.token, asked_at + (grant.life or USUAL_LIFE) / 2
        return self._token
