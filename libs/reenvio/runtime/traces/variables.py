"""Checks OpenTelemetry's variables before its SDK reads them, since that ignores most mistakes or logs their values.

No message quotes a value, which may hold a password.
"""

import re
from collections.abc import Callable, Mapping, MutableMapping
from urllib.parse import unquote, urlsplit

from reenvio.runtime.errors import Fatal
from reenvio.runtime.tls import trusting_nobody

Environment = MutableMapping[str, str]

QUEUE_SIZE = 8192  # spans. The SDK's 2,048 would overflow when the fan-out ends a whole batch's at once
_BATCH_SIZE = 512
_PARENTLESS_SAMPLERS = ("always_on", "always_off", "traceidratio")
_CHOICES = {
    "OTEL_SDK_DISABLED": ("true", "false"),
    "OTEL_TRACES_EXPORTER": ("otlp", "none"),
    "OTEL_TRACES_SAMPLER": (*_PARENTLESS_SAMPLERS, *(f"parentbased_{each}" for each in _PARENTLESS_SAMPLERS)),
}
_COUNT = re.compile(r"OTEL_BSP_(MAX_\w+_SIZE|SCHEDULE_DELAY|EXPORT_TIMEOUT)|OTEL_\w+_(COUNT|LENGTH)_LIMIT")
_HEADER = re.compile(r'[\w.-]+[ \t]*=[^";\\]*', re.ASCII)


def of_endpoint(env: Mapping[str, str]) -> str | None:
    """Return the variable that names the collector, or None if traces are off."""
    name = _option(env, "ENDPOINT")
    disabled, exporter = (env.get(each, "").strip().lower() for each in ("OTEL_SDK_DISABLED", "OTEL_TRACES_EXPORTER"))
    return name if env.get(name, "").strip() and disabled != "true" and exporter != "none" else None


def uses_grpc(env: Mapping[str, str]) -> bool:
    return env.get(_option(env, "PROTOCOL")) == "grpc"


def prepare(env: Environment) -> None:
    """Spell the variables as the SDK expects, and add Reenvio's defaults. Raises Fatal."""
    for name in [name for name in env if name.startswith("OTEL_")]:
        if value := env.pop(name).strip():
            env[name] = value
    for name, choices in _CHOICES.items():
        _choose(env, name, *choices)
    if env.get("OTEL_TRACES_SAMPLER", "").endswith("ratio"):
        _check(env, "OTEL_TRACES_SAMPLER_ARG", "a number from 0 to 1", lambda value: 0 <= float(value) <= 1)
    _check(env, "OTEL_RESOURCE_ATTRIBUTES", "name=value pairs, separated by commas", _are_attributes)
    _prepare_sizes(env)
    _prepare_exporter(env)
    _check_certificates(env)


def _prepare_sizes(env: Environment) -> None:
    for name in filter(_COUNT.fullmatch, env):
        least = 1 if name.endswith(("SIZE", "TIMEOUT")) else 0
        _check(env, name, f"a whole number from {least}", lambda value: least <= int(value) < 2**31)  # noqa: B023
    env.setdefault("OTEL_ATTRIBUTE_VALUE_LENGTH_LIMIT", "256")
    queue = int(env.setdefault("OTEL_BSP_MAX_QUEUE_SIZE", str(QUEUE_SIZE)))
    if int(env.setdefault("OTEL_BSP_MAX_EXPORT_BATCH_SIZE", str(min(_BATCH_SIZE, queue)))) > queue:
        raise Fatal(f"OTEL_BSP_MAX_EXPORT_BATCH_SIZE must be at most OTEL_BSP_MAX_QUEUE_SIZE, which is {queue}")


def _prepare_exporter(env: Environment) -> None:
    _choose(env, _option(env, "PROTOCOL"), "http/protobuf", "grpc")
    _choose(env, _option(env, "INSECURE"), "true", "false")
    is_grpc = uses_grpc(env)
    _check(env, _option(env, "ENDPOINT"), "an http:// or https:// URL", _is_grpc_address if is_grpc else _is_url)
    headers = 'name=value pairs, separated by commas, in ASCII and with any , ; " or \\ percent-encoded'
    _check(env, _option(env, "HEADERS"), headers, _are_headers)

    _choose(env, compression := _option(env, "COMPRESSION"), "gzip", "none", *(() if is_grpc else ("deflate",)))
    if env.get(compression) == "none":  # which the gRPC exporter refuses
        del env[compression]
        env.pop("OTEL_EXPORTER_OTLP_COMPRESSION", None)

    # The standard's unit is the millisecond, and Python's SDK reads seconds. No sensible value could be either.
    _check(env, timeout := _option(env, "TIMEOUT"), "a number of milliseconds", lambda value: 0 < float(value) < 2**31)
    if float(env.get(timeout, 0)) >= 100:
        env[timeout] = str(float(env[timeout]) / 1000)


def _check_certificates(env: Environment) -> None:
    context = trusting_nobody()
    authority, certificate, key = (_option(env, each) for each in ("CERTIFICATE", "CLIENT_CERTIFICATE", "CLIENT_KEY"))
    try:
        wanted = f"{authority} must name a PEM file of certificates"
        if authority in env:
            context.load_verify_locations(env[authority])
        wanted = f"{certificate} and {key} must name PEM files of a certificate and its unencrypted key"
        if certificate in env or key in env:
            context.load_cert_chain(env.get(certificate, ""), env.get(key), password="")
    except OSError as error:
        raise Fatal(f"{wanted}: {error.strerror}") from None


def _option(env: Mapping[str, str], option: str) -> str:
    """Return the variable that sets an option of the exporter: the one for traces, or else the one for all signals."""
    own = f"OTEL_EXPORTER_OTLP_TRACES_{option}"
    return own if env.get(own, "").strip() else f"OTEL_EXPORTER_OTLP_{option}"


def _choose(env: Environment, name: str, *choices: str) -> None:
    if name in env:
        env[name] = env[name].lower()
    _check(env, name, f"{', '.join(choices[:-1])} or {choices[-1]}", choices.__contains__)


def _check(env: Environment, name: str, wanted: str, is_valid: Callable[[str], bool]) -> None:
    try:
        if name not in env or is_valid(env[name]):
            return
    except ValueError:
        pass
    raise Fatal(f"{name} must be {wanted}")


def _is_url(text: str) -> bool:
    url = urlsplit(text)
    is_one_word = text.isprintable() and " " not in text
    return is_one_word and url.scheme in ("http", "https") and bool(url.hostname) and url.port != 0


def _is_grpc_address(text: str) -> bool:
    return _is_url(text if "://" in text else f"https://{text}")


def _items(text: str) -> list[str]:
    return [item for each in text.split(",") if (item := each.strip())]


def _are_attributes(text: str) -> bool:
    return text.isprintable() and all(item.find("=") > 0 for item in _items(text))


def _are_headers(text: str) -> bool:
    decoded = unquote(text)
    return decoded.isascii() and decoded.isprintable() and all(map(_HEADER.fullmatch, _items(text)))
