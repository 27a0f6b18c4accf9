"""Reading the files of `publish` and `import`."""

import json
import tracemalloc

import pytest

from reenvio.cli.json_file_reader import open_json
from reenvio.model.json_input import read_json
from reenvio.runtime.errors import Fatal

ONE = '{"b": 10.10, "a":12345678901234567.89,"s":"ç😀\u2028 ]}\\" \\u0000"}'
TWO = '{\r\n  "n": [1E400, {}]\r\n}'


async def objects(tmp_path, content, read=bytes):
    (tmp_path / "file.json").write_bytes(content)
    with open_json(tmp_path / "file.json") as file:
        return [each async for batch in file.batches(read) for each in batch]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "layout", ["{}\n{}", "\r\n{}\r\n\r\n{}\r\n", "[{},{}]", " [\r\n{} ,\r\n{}\r\n]\r\n", "{}\n\ufeff{}"]
)
async def test_objects_come_out_as_written(tmp_path, layout, encoding):
    assert await objects(tmp_path, layout.format(ONE, TWO).encode(encoding)) == [ONE.encode(), TWO.encode()]


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b'{}\r\n\r\n{"a": 1\r\n{}', "line 3: The JSON is malformed"),
        (b'[\n{},\n{\n"a": tru}]', "line 3: The JSON is malformed: Expecting value at line 4"),
        (b'{}\n{"a": "cut', "line 2: The JSON is malformed: Unterminated string"),
        (b"[{},\n{}", "line 2: The file ends before its array does"),
        (b"{}\nid,account\n", "line 2: Expected a JSON object"),
        (b"", "line 1: The file is empty"),
        (b"[[{}]]", "line 1: Expected a JSON object"),
        ('{}\n{"a": "ação"}'.encode("cp1252"), "line 2: The JSON is not UTF-8"),
        (b'{}\n{"a": "' + b"x" * 300_000 + b'"}', "line 2: .* 256 KiB"),
        (b'{}\n{"a": "' + b"x" * 3_000_000 + b'"}', "line 2: .* 256 KiB"),
        (b'{}\n{"a": [' + b"1," * 2_000_000 + b"1]}", "line 2: .* 256 KiB"),
        (b'{"a":' * 5000 + b"1" + b"}" * 5000, "line 1: The JSON is nested"),
        (b"{}\n" * 400_000 + b"}", "line 400001: Expected a JSON object"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_a_flaw_is_named_with_its_line(tmp_path, content, complaint):
    with pytest.raises(Fatal, match=f"file.json, {complaint}"):
        await objects(tmp_path, content, lambda raw: raw == b"{}" or read_json(raw, dict))


async def test_a_long_array_is_read_in_flat_memory(tmp_path):
    (tmp_path / "file.json").write_text(json.dumps([{"n": n, "pad": "x" * 9973} for n in range(3000)]))
    tracemalloc.start()
    try:
        with open_json(tmp_path / "file.json") as file:
            numbers = [n async for batch in file.batches(lambda raw: json.loads(raw)["n"]) for n in batch]
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()

    assert numbers == list(range(3000))
    assert peak < 8 << 20
