"""A picture of what a terminal shows, and what a camera reads off it."""

import re

import zxingcpp
from PIL import Image, ImageDraw

WIDTH, HEIGHT = 7, 16  # This is the size of a character cell in pixels.
THEMES = {"light": (40, 250), "dark": (200, 30)}  # the greys of text and background
_GREYS = {"16": 0, "231": 255}
_BLOCKS = {"█": (0, 2), "▀": (0, 1), "▄": (1, 2)}


def rendered(output, theme, gap=0, rows=24):
    """The last rows. Glyphs leave `gap` pixels free at the top of a cell, as in macOS Terminal."""
    image = Image.new("L", (100 * WIDTH, rows * HEIGHT), THEMES[theme][1])
    draw, half = ImageDraw.Draw(image), (HEIGHT - gap) // 2
    for row, line in enumerate(output.replace("\r", "").split("\n")[-rows:]):
        (ink, paper), left, top = THEMES[theme], 0, row * HEIGHT
        for code, character in re.findall(r"\x1b\[([\d;]*)m|(.)", line):
            if character:
                right = left + WIDTH - 1
                draw.rectangle((left, top, right, top + HEIGHT - 1), paper)
                if character in _BLOCKS:
                    start, end = (top + gap + half * edge for edge in _BLOCKS[character])
                    draw.rectangle((left, start, right, end - 1), ink)
                elif character != " ":
                    draw.text((left, top + gap), character, ink)
                left += WIDTH
            elif code.startswith("38;5;"):
                ink = _GREYS[code[5:]]
            elif code.startswith("48;5;"):
                paper = _GREYS[code[5:]]
            elif code == "0":
                ink, paper = THEMES[theme]
    return image


def scanned(image):
    """Reads only dark on light, as the strictest scanners do."""
    found = zxingcpp.read_barcode(image, zxingcpp.BarcodeFormat.QRCode, try_invert=False)
    return found and found.text
