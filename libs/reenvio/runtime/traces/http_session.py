"""The session of the exporter over HTTP. The TLS context that urllib3 would make differs between Pythons."""

from typing import Any

import requests
from requests.adapters import HTTPAdapter

from reenvio.runtime.tls import trusting_nobody


class _TlsAdapter(HTTPAdapter):
    def __init__(self) -> None:
        super().__init__()
        self._tls = trusting_nobody()  # urllib3 loads the exporter's authorities and certificate into it

    def build_connection_pool_key_attributes(self, *arguments: Any, **options: Any) -> Any:
        host, pool = super().build_connection_pool_key_attributes(*arguments, **options)
        return host, {**pool, "ssl_context": self._tls}


def collector_session() -> requests.Session:
    session = requests.Session()
    session.mount("https://", _TlsAdapter())
    return session
