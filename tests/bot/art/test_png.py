import zlib
from io import BytesIO
from itertools import pairwise
from random import Random

import pytest
from PIL import Image

from bot.art import png


@pytest.mark.parametrize("cuts", [(0, 90), (0, 1, 90), (0, 40, 89, 90)])
def test_pillow_reads_back_every_pixel_doubled_and_every_colour_however_it_is_banded(cuts):
    inks = Image.frombytes("L", (301, 90), Random(1).randbytes(301 * 90))
    palette = bytes(byte * 7 % 256 for byte in range(768))
    strips = [inks.crop((0, top, 301, bottom)) for top, bottom in pairwise(cuts)]
    bands = [png.double_and_compress(strip) for strip in strips]

    data = png.encode(bands, palette)

    Image.open(BytesIO(data)).verify()
    read, doubled = Image.open(BytesIO(data)), inks.resize((602, 180), Image.Resampling.NEAREST)
    assert (read.mode, read.size, read.tobytes()) == ("P", doubled.size, doubled.tobytes())
    assert bytes(read.getpalette()) == palette
    # Pillow stops at the last row, but zlib goes on to the stream's end and its checksum.
    assert len(zlib.decompress(data[data.index(b"IDAT") + 4 :])) == (1 + 602) * 180
