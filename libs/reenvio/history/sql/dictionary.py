"""Makes a zstd dictionary from a sample of bodies, without any of their values.

A dictionary outlives the events that it was made from and cannot be erased, so it must hold no buyer's data. It gets
the field names that many bodies share, the punctuation between them, and how common each byte is.
"""

import re
import zlib
from collections import Counter
from collections.abc import Sequence

from reenvio.model.zstd import zstd

SAMPLE = 300  # bodies
LARGEST_SAMPLED = 8192  # bytes; a larger body gains little
LEVEL = 1
_MOST_BYTES = 16 * 1024

# What stands between two values. A name that is not a plain word may be data, and is passed over like a value.
_BETWEEN_VALUES = re.compile(rb'((?:"[A-Za-z_]{1,40}\d?"\s*:|[\s,{}\[\]]|null|true|false)++)|"(?:[^"\\]|\\.)*+"')
_COMMON_TEXT = (
    b'"pending" "refunded" "failed" "created" "credit_card" "boleto" "pix" "paid" "BRL" "BR" "https://www. .com.br/ '
    b'@hotmail.com" @gmail.com" "00020126580014br.gov.bcb.pix0136 5204000053039865802BR T00:00:00-03:00" '
    b'{"id":"evt_","object":"event","type":"charge.paid","mode":"live","created_at":"20'
)


def make_dictionary(bodies: Sequence[bytes]) -> zstd.ZstdDict:
    counts = Counter(piece for body in bodies for piece in dict.fromkeys(_BETWEEN_VALUES.findall(body)))
    common = b'"'.join(piece for piece, count in counts.items() if count >= SAMPLE // 10)
    text = zstd.ZstdDict(_COMMON_TEXT + common[:_MOST_BYTES], is_raw=True)
    made = zstd.finalize_dict(text, bodies, 2 * _MOST_BYTES, LEVEL).dict_content
    # zstd's own id covers only the text, and two dictionaries with the same text still differ.
    number = zlib.crc32(made) >> 2 | 1 << 30
    return zstd.ZstdDict(made[:4] + number.to_bytes(4, "little") + made[8:])
