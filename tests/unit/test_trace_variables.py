import pytest

from reenvio.runtime.errors import Fatal
from reenvio.runtime.traces.variables import QUEUE_SIZE, of_endpoint, prepare, uses_grpc

OTLP = "OTEL_EXPORTER_OTLP_"
ON = {f"{OTLP}ENDPOINT": "http://collector.test:4318"}


def prepared(variables):
    prepare(env := ON | variables)
    return env


@pytest.mark.parametrize(
    ("variables", "name"),
    [
        ({}, None),
        ({f"{OTLP}ENDPOINT": " ", "OTEL_TRACES_EXPORTER": "otlp"}, None),
        (ON | {"OTEL_SDK_DISABLED": " True"}, None),
        (ON | {"OTEL_TRACES_EXPORTER": "None"}, None),
        (ON | {"OTEL_SDK_DISABLED": "false", f"{OTLP}TRACES_ENDPOINT": ""}, f"{OTLP}ENDPOINT"),
        ({f"{OTLP}TRACES_ENDPOINT": "http://collector.test/traces"}, f"{OTLP}TRACES_ENDPOINT"),
    ],
)
def test_only_an_endpoint_turns_traces_on(variables, name):
    assert of_endpoint(variables) == name


@pytest.mark.parametrize(
    ("name", "value"),
    [
        (f"{OTLP}ENDPOINT", "hidden.test:4318"),
        (f"{OTLP}ENDPOINT", "http://ana:hidden@"),
        (f"{OTLP}TRACES_ENDPOINT", "http://collector.test:hidden"),
        (f"{OTLP}PROTOCOL", "http/json"),
        (f"{OTLP}TRACES_PROTOCOL", "udp"),
        (f"{OTLP}HEADERS", "Authorization: Bearer hidden"),
        (f"{OTLP}HEADERS", "a=b,key=hidden%0A"),
        (f"{OTLP}HEADERS", 'key="hidden"'),
        (f"{OTLP}COMPRESSION", "zstd"),
        (f"{OTLP}TIMEOUT", "10s"),
        (f"{OTLP}TIMEOUT", "nan"),
        (f"{OTLP}INSECURE", "yes"),
        (f"{OTLP}CERTIFICATE", __file__),
        (f"{OTLP}CLIENT_KEY", __file__),
        ("OTEL_SDK_DISABLED", "1"),
        ("OTEL_TRACES_EXPORTER", "zipkin"),
        ("OTEL_TRACES_SAMPLER", "sometimes"),
        ("OTEL_TRACES_SAMPLER_ARG", "10"),
        ("OTEL_TRACES_SAMPLER_ARG", "0,1"),
        ("OTEL_RESOURCE_ATTRIBUTES", "team"),
        ("OTEL_BSP_MAX_QUEUE_SIZE", "0"),
        ("OTEL_BSP_MAX_EXPORT_BATCH_SIZE", str(QUEUE_SIZE + 1)),
        ("OTEL_BSP_SCHEDULE_DELAY", "5s"),
        ("OTEL_SPAN_ATTRIBUTE_COUNT_LIMIT", "-1"),
    ],
    ids=lambda value: value.rpartition("/")[2],
)
def test_an_unusable_value_is_refused_by_its_name_alone(name, value):
    with pytest.raises(Fatal, match=name) as refusal:
        prepared({"OTEL_TRACES_SAMPLER": "traceidratio", name: value})
    assert "hidden" not in str(refusal.value)


def test_spaces_case_and_empty_values_do_not_matter():
    typed = {f"{OTLP}PROTOCOL": "gRPC\n", f"{OTLP}ENDPOINT": " collector.test:4317 ", f"{OTLP}TRACES_ENDPOINT": ""}
    env = prepared(typed | {"OTEL_BSP_MAX_QUEUE_SIZE": "", f"{OTLP}HEADERS": "Authorization = Basic YQ==, a=b%2Cc,"})
    assert uses_grpc(env)
    assert (env[f"{OTLP}ENDPOINT"], env["OTEL_BSP_MAX_QUEUE_SIZE"]) == ("collector.test:4317", str(QUEUE_SIZE))
    assert f"{OTLP}TRACES_ENDPOINT" not in env


def test_a_small_queue_gets_a_batch_that_fits():
    assert prepared({"OTEL_BSP_MAX_QUEUE_SIZE": "100"})["OTEL_BSP_MAX_EXPORT_BATCH_SIZE"] == "100"


@pytest.mark.parametrize(("given", "seconds"), [("10000", 10), ("100", 0.1), ("10", 10)])
def test_a_timeout_is_read_in_the_unit_that_was_meant(given, seconds):
    assert float(prepared({f"{OTLP}TIMEOUT": given})[f"{OTLP}TIMEOUT"]) == seconds
