"""Reaching a server as a developer's other tools do: through the environment's proxy, and trusting its authorities."""

import errno
import os
import re
import ssl
from contextlib import suppress
from ipaddress import ip_address, ip_network
from typing import Any
from urllib.request import getproxies

import aiohttp
from yarl import URL

from reenvio.dispatcher.http import tls
from reenvio.runtime.errors import Fatal
from reenvio.runtime.tls import trusting

_AUTHORITY_FILES = ("SSL_CERT_FILE", "CURL_CA_BUNDLE", "REQUESTS_CA_BUNDLE", "NODE_EXTRA_CA_CERTS")
_UNKNOWN_ISSUER = (18, 19, 20, 21)  # OpenSSL's numbers


class NetworkRoute:
    """The way to one server. `options` are for aiohttp's requests."""

    def __init__(self, url: URL, *, verify: bool = True) -> None:
        self._url, self._proxy = url, proxy_for(url)
        self.options: dict[str, Any] = {"proxy": self._proxy}
        if url.scheme == "https":
            self.options["ssl"] = verify and _trusting()
        elif self._proxy and self._proxy.scheme == "https":
            self.options["ssl"] = _trusting()

    @property
    def through(self) -> str:
        """Return the words that name the proxy, without its password, or none if there is no proxy."""
        return f" through the proxy {self._proxy.origin()} (NO_PROXY exempts a host)" if self._proxy else ""

    def explain(self, failure: BaseException) -> str:
        server = f"{self._url.host}:{self._url.port}{self.through}"
        match failure:
            case aiohttp.ClientConnectorCertificateError(certificate_error=cause):
                is_unknown = getattr(cause, "verify_code", None) in _UNKNOWN_ISSUER
                way = " To trust it, set SSL_CERT_FILE to a PEM file that has it or its CA." if is_unknown else ""
                return f"{server}: {tls.explain(cause).text()}{way}"
            case aiohttp.ClientSSLError(os_error=cause) | aiohttp.ClientOSError(__cause__=ssl.SSLError() as cause):
                return f"{server}: {tls.explain(cause).text()}"
            case aiohttp.ClientHttpProxyError(status=407):
                return f"{server}: The proxy answered 407. Give its address as http://user:password@host:port."
            case aiohttp.ClientHttpProxyError(status=status):
                return f"{server}: The proxy answered {status}."
            case aiohttp.ClientConnectorError() if self._proxy:
                return f"{server}: No connection could be made."
            case aiohttp.ClientConnectorDNSError():
                return f"{server}: The host name could not be resolved."
            case aiohttp.ClientConnectorError(errno=errno.ECONNREFUSED):
                return f"Nothing is listening at {server}"
            case TimeoutError():
                return f"{server}: No answer came in time."
            case _:
                hint = " If the server speaks TLS, use https://." if self._url.scheme == "http" else ""
                return f"{server}: The connection ended with no HTTP answer.{hint}"


def is_this_machine(url: URL) -> bool:
    host = (url.host or "").rstrip(".")
    with suppress(ValueError):
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    return f".{host}".endswith(".localhost")


def proxy_for(url: URL) -> URL | None:
    """Return the environment's proxy for a URL. This machine is never reached through one. Raises Fatal."""
    proxies = getproxies()
    scheme = url.scheme if url.scheme in proxies else "all"
    exempt = any(_exempts(entry, url) for entry in re.findall(r"[^\s,;]+", proxies.get("no", "").lower()))
    if exempt or is_this_machine(url) or not (text := proxies.get(scheme, "").strip()):
        return None
    with suppress(ValueError):
        proxy = URL(text if "://" in text else f"http://{text}")
        if proxy.scheme in ("http", "https") and proxy.host:
            return proxy
    raise Fatal(f"{scheme.upper()}_PROXY must look like http://host:port, or NO_PROXY must list {url.host}")


def _exempts(entry: str, url: URL) -> bool:
    """Tell whether an entry of NO_PROXY covers the URL. It is `*`, a network, or a domain with or without a port."""
    with suppress(ValueError):
        return ip_address(url.host or "") in ip_network(entry, strict=False)
    domain = f".{entry.lstrip('*.')}"
    return entry == "*" or f".{url.host}".endswith(domain) or f".{url.host}:{url.port}".endswith(domain)


def _trusting() -> ssl.SSLContext:
    context = trusting()
    for name in filter(os.environ.get, _AUTHORITY_FILES):
        try:
            context.load_verify_locations(os.environ[name])
        except OSError:
            raise Fatal(f"{name} must name a file of certificates in PEM, which {os.environ[name]} is not") from None
    return context
