"""The calibration chart, as lines and labels. The report sets them as SVG, and `as_png` paints."""

import io
from typing import NamedTuple

from journal_bot.insights.calibration import Calibration
from journal_bot.store.models import Language
from journal_bot.texts import Text
from journal_bot.texts import insights as texts

# In pixels of a phone's screen. The counts go above the plot, where y is negative.
_WIDTH, _LEFT, _RIGHT, _FLOOR, _BOTTOM = 340, 46, 312, 250, 302
_TYPE, _DIGIT, _ROW = 13, 7.5, 16
_DASHES = 30
# The report's style sheet has a class for each.
_COLOURS = {
    "paper": "#fffdf9",
    "ink": "#26221c",
    "muted": "#6f675b",
    "grid": "#e4ddcf",
    "range": "#bbd1d0",
    "accent": "#1d6a72",
}


class Stroke(NamedTuple):
    """Its ends are round, so one of no length is a dot."""

    x1: float
    y1: float
    x2: float
    y2: float
    width: float
    colour: str


class Legend(NamedTuple):
    x: float
    y: float
    words: Text | str
    anchor: str  # as in SVG
    colour: str = "muted"


class Chart:
    width, type_size = _WIDTH, _TYPE

    def __init__(self, calibration: Calibration) -> None:
        self.strokes: list[Stroke] = []
        self.legends: list[Legend] = []
        # Most people only state what they think likely; an empty left half would waste the screen.
        self._start = 0.4 if calibration.bands[0].said >= 0.5 else 0
        self._frame()
        heading = -_ROW * self._plot(calibration) - 20
        self.legends.append(Legend(6, heading, texts.CHART_HAPPENED, "start", "ink"))
        self.top = heading - 20
        self.height = _BOTTOM - self.top

    def _at(self, said: float, rate: float) -> tuple[float, float]:
        across = (said - self._start) / (1 - self._start)
        return round(_LEFT + across * (_RIGHT - _LEFT), 1), round(_FLOOR * (1 - rate), 1)

    def _frame(self) -> None:
        for percent in range(0, 101, 20):
            x, y = self._at(percent / 100, percent / 100)
            self.strokes.append(Stroke(_LEFT, y, _RIGHT, y, 1, "grid"))
            self.legends.append(Legend(_LEFT - 7, y + 4, f"{percent}%", "end"))
            if x >= _LEFT:
                self.strokes.append(Stroke(x, 0, x, _FLOOR, 1, "grid"))
                self.legends.append(Legend(x, _FLOOR + 20, f"{percent}%", "middle"))
        steps = (
            self._start + (1 - self._start) * n / (2 * _DASHES - 1) for n in range(2 * _DASHES)
        )
        ends = [self._at(step, step) for step in steps]
        self.strokes += [Stroke(*ends[n], *ends[n + 1], 1, "muted") for n in range(0, len(ends), 2)]
        self.legends += [
            Legend((_LEFT + _RIGHT) / 2, _FLOOR + 42, texts.CHART_SAID, "middle", "ink"),
            Legend(_LEFT + 6, 18, texts.CHART_ABOVE, "start"),
            Legend(_RIGHT - 6, _FLOOR - 9, texts.CHART_BELOW, "end"),
        ]

    def _plot(self, calibration: Calibration) -> int:
        """The counts take as many rows as keep them apart. Returns how many."""
        bands = calibration.bands
        most, row_ends = max(band.total for band in bands), list[float]()
        for band in bands:
            low, high = (self._at(band.said, end) for end in band.interval)
            self.strokes.append(Stroke(*low, *high, 6, "range"))
        for band in bands:
            x, y = self._at(band.said, band.rate)
            self.strokes.append(Stroke(x, y, x, y, round(8 + 5 * band.total / most, 1), "accent"))
            count = f"{band.came_true}/{band.total}"
            half = len(count) * _DIGIT / 2 + 1
            x = min(x, _WIDTH - half)
            row = next((n for n, end in enumerate(row_ends) if end <= x - half), len(row_ends))
            row_ends[row : row + 1] = [x + half]
            self.legends.append(Legend(x, -12 - _ROW * row, count, "middle", "accent"))
        return len(row_ends)


def as_png(calibration: Calibration, language: Language) -> bytes:
    """Pillow's own font has no Chinese. That chart has only digits, and its caption the words."""
    from PIL import Image, ImageDraw, ImageFont

    chart, zoom = Chart(calibration), 6  # painted large and then halved, for smooth edges
    picture = Image.new("RGB", (chart.width * zoom, chart.height * zoom), _COLOURS["paper"])
    pen, font = ImageDraw.Draw(picture), ImageFont.load_default(_TYPE * zoom)

    def at(x: float, y: float) -> tuple[float, float]:
        return x * zoom, (y - chart.top) * zoom

    for x1, y1, x2, y2, width, colour in chart.strokes:
        ends = [at(x1, y1), at(x2, y2)]
        pen.line(ends, _COLOURS[colour], round(width * zoom))
        for end in ends:
            pen.circle(end, width * zoom / 2, _COLOURS[colour])
    for x, y, words, anchor, colour in chart.legends:
        if isinstance(words, str) or language == "en":
            text = words if isinstance(words, str) else words.en
            side = {"start": "ls", "middle": "ms", "end": "rs"}[anchor]
            pen.text(at(x, y), text, _COLOURS[colour], font, side)
    file = io.BytesIO()
    picture.reduce(2).save(file, "png")
    return file.getvalue()
