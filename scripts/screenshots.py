"""Draws the pictures in docs/images from the demo, running in a pty.

It needs Pillow and the DejaVu fonts. Run it from the clone: .venv/bin/python -m scripts.screenshots
"""

import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from benchmarks.terminal import Terminal

IMAGES = Path(__file__).parent.parent / "docs" / "images"
PICTURES = {
    "dashboard": ("pf2e", (112, 28), b"/ink\r15"),
    "wide": ("tls", (160, 34), b"/captain\r"),
}
CELL = (12, 23)


def draw(terminal: Terminal) -> Image.Image:
    screen, (width, height) = terminal.screen, CELL
    fonts = [ImageFont.truetype(f"DejaVuSansMono{weight}.ttf", 20) for weight in ("", "-Bold")]
    image = Image.new("RGB", (screen.columns * width, screen.lines * height))
    pen = ImageDraw.Draw(image)
    for y in range(screen.lines):
        for x in range(screen.columns):
            char, corner = screen.buffer[y][x], (x * width, y * height)
            front, back = (char.bg, char.fg) if char.reverse else (char.fg, char.bg)
            pen.rectangle((corner, (corner[0] + width, corner[1] + height)), f"#{back}")
            pen.text(corner, char.data, f"#{front}", fonts[char.bold])
    return image.quantize(128)


if __name__ == "__main__":
    for name, (rules, size, keys) in PICTURES.items():
        command = [str(Path(sys.executable).parent / "dented"), "demo", rules, "--theme", "dark"]
        with (
            tempfile.TemporaryDirectory() as home,
            Terminal(command, {"DENTED_HOME": home}, size) as terminal,
        ):
            terminal.wait_for("Objects")
            terminal.send(keys, quiet=1)
            draw(terminal).save(IMAGES / f"{name}.png", optimize=True)
