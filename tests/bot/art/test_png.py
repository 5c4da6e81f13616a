from io import BytesIO

from PIL import Image

from bot.art import png


def test_pillow_reads_back_every_pixel_and_colour():
    inks = Image.frombytes("L", (7, 5), bytes(range(100, 135)))
    palette = bytes(byte * 7 % 256 for byte in range(768))

    data = png.encode(inks, palette)

    Image.open(BytesIO(data)).verify()
    read = Image.open(BytesIO(data))
    assert (read.mode, read.size, read.tobytes()) == ("P", (7, 5), inks.tobytes())
    assert bytes(read.getpalette()) == palette
