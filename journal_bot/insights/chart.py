"""The calibration chart. It holds no words of the user's, so its fonts are known in advance."""

import io
import warnings
from typing import NamedTuple

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
from matplotlib.ticker import PercentFormatter

from journal_bot.insights.calibration import Band, Calibration
from journal_bot.store.models import Language
from journal_bot.texts import Text
from journal_bot.texts import insights as texts

_BUNDLED_FONT = "DejaVu Sans"
_CHINESE_FONTS = (
    *("Noto Sans CJK SC", "Noto Sans SC", "Source Han Sans SC", "PingFang SC", "Hiragino Sans GB"),
    *("Microsoft YaHei", "WenQuanYi Micro Hei", "WenQuanYi Zen Hei", "Noto Sans CJK JP"),
)
_INCHES = 4.4  # about the width of a phone, so that a point of type stays a point
_DIGIT_WIDTH = 0.0025  # for each point of type, as a share of the width of the plot


class Colours(NamedTuple):
    paper: str
    ink: str
    faint: str
    grid: str
    accent: str


LIGHT = Colours("#fffdf9", "#26221c", "#6f675b", "#e9e3d7", "#1d6a72")
DARK = Colours("#201e1b", "#ece6db", "#a69d8f", "#37332d", "#72c4c9")


def as_png(calibration: Calibration, language: Language) -> bytes:
    """In English where the machine has no Chinese font: the caption still explains it."""
    installed = set(fontManager.get_font_names())
    chinese = [font for font in _CHINESE_FONTS if font in installed and language == "zh"][:1]
    with matplotlib.rc_context({"font.family": [_BUNDLED_FONT, *chinese]}):
        figure = _figure(calibration, "zh" if chinese else "en", LIGHT, titled=True)
        return _saved(figure, "png")


def as_svg(calibration: Calibration, language: Language, colours: Colours) -> bytes:
    """Its words stay text, for the reader's browser to set in the fonts that it has."""
    fonts = ["Helvetica Neue", "Segoe UI", "Roboto", _BUNDLED_FONT]
    style = matplotlib.rc_context({"svg.fonttype": "none", "font.sans-serif": fonts})
    with style, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        return _saved(_figure(calibration, language, colours, titled=False), "svg")


def _saved(figure: Figure, format: str) -> bytes:
    picture = io.BytesIO()
    figure.savefig(picture, format=format, dpi=250)
    return picture.getvalue()


def _figure(calibration: Calibration, language: Language, colours: Colours, titled: bool) -> Figure:
    def words(text: Text) -> str:
        return text.zh if language == "zh" else text.en

    figure = Figure(
        (_INCHES, _INCHES + 0.4 * titled), facecolor=colours.paper, layout="constrained"
    )
    axes = figure.add_subplot(facecolor=colours.paper)
    if titled:
        figure.set_layout_engine("constrained", rect=(0.02, 0.02, 0.96, 0.95))
        figure.suptitle(words(texts.CHART_TITLE), size=15, color=colours.ink)
    axes.set_xlabel(words(texts.CHART_SAID), size=12, color=colours.ink, labelpad=6)
    axes.set_ylabel(words(texts.CHART_HAPPENED), size=12, color=colours.ink)
    # Most people only state what they think likely; an empty left half would waste the screen.
    start = 0.4 if calibration.bands[0].said >= 0.5 else 0
    _frame(axes, start, colours)
    for text, x, y, side, edge in (
        (texts.CHART_ABOVE, start, 0.98, "left", "top"),
        (texts.CHART_BELOW, 1, 0.02, "right", "bottom"),
    ):
        axes.text(x, y, words(text), ha=side, va=edge, size=10, color=colours.faint, zorder=2)
    _plot(axes, calibration.bands, colours)
    _write_counts(axes, calibration.bands, colours)
    return figure


def _frame(axes: Axes, start: float, colours: Colours) -> None:
    axes.set(xlim=(start - 0.04, 1.06), ylim=(-0.04, 1.04))
    steps = [step / 10 for step in range(0, 11, 2)]
    axes.set_xticks([step for step in steps if step >= start])
    axes.set_yticks(steps)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.tick_params(length=0, labelsize=11, labelcolor=colours.faint)
    axes.spines[:].set_visible(False)
    axes.grid(color=colours.grid)
    axes.set_axisbelow(True)
    axes.plot([start, 1], [start, 1], color=colours.faint, linestyle=(0, (4, 4)), linewidth=1.2)


def _plot(axes: Axes, bands: list[Band], colours: Colours) -> None:
    most = max(band.total for band in bands)
    for band in bands:
        axes.vlines(band.said, *band.interval, color=colours.accent, alpha=0.3, linewidth=7)
        area = 40 + 70 * band.total / most
        axes.scatter(band.said, band.rate, area, colours.accent, edgecolor=colours.paper, zorder=3)


def _write_counts(axes: Axes, bands: list[Band], colours: Colours) -> None:
    """Above the plot, on as many lines as keep them clear of each other."""
    stacked = any(band.total >= 100 for band in bands)
    left, right = axes.get_xlim()
    size = 8 if stacked else 10
    digit = size * _DIGIT_WIDTH * (right - left)
    line_ends: list[float] = []
    for band in bands:
        label = f"{band.came_true}" + "\n" * stacked + f"/{band.total}"
        half = (max(map(len, label.split())) + 0.2) * digit / 2
        free = (n for n, end in enumerate(line_ends) if end <= band.said - half)
        line = next(free, len(line_ends))
        line_ends[line : line + 1] = [band.said + half]
        axes.annotate(
            label,
            (band.said, 1.04),
            (0, 2 + (24 if stacked else 13) * line),
            textcoords="offset points",
            ha="center",
            size=size,
            color=colours.accent,
        )
