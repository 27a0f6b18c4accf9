"""How every stored record is written: as JSON whose `record` field names its kind and version.

Readers ignore fields that they do not know, so a field with a default may be added. Any other change, to a
default too, needs a new version, with the old one still read. Times are milliseconds since the epoch.
"""

import msgspec
from msgspec import Struct

encode = msgspec.json.Encoder().encode


class Record(Struct, frozen=True, gc=False, omit_defaults=True, tag_field="record"):
    pass
