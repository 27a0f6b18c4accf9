"""Makes logos."""

import random
from io import BytesIO

from PIL import Image

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 300 60"><title>Ação</title><path d="M0 0h300v60z"/></svg>'


def bitmap(kind="PNG", size=(120, 24), frames=1, **options):
    """Return an image of noise, which does not compress, so that a cut falls in its pixels."""
    noise = random.Random(1).randbytes
    first, *rest = (Image.frombytes("RGB", size, noise(3 * size[0] * size[1])) for _ in range(frames))
    file = BytesIO()
    first.save(file, kind, **options, **({"save_all": True, "append_images": rest} if rest else {}))
    return file.getvalue()
