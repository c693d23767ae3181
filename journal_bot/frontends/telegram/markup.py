"""A reply's plain text as Telegram messages: cut to size first, then escaped and marked up."""

import html
from collections.abc import Sequence

LONGEST_MESSAGE = 4096
LONGEST_CAPTION = 1024


def split(text: str, limit: int = LONGEST_MESSAGE) -> list[str]:
    """Pieces that join to the whole, cut at a line or a word where one is near."""
    pieces, start = [], 0
    while start < len(text):
        # Telegram counts UTF-16 units, of which an emoji takes two.
        fits = text[start : start + limit].encode("utf-16-le")[: 2 * limit]
        piece = fits.decode("utf-16-le", errors="ignore")
        if start + len(piece) < len(text):
            cuts = (piece.rfind(gap, len(piece) // 2) for gap in ("\n", " ", "。"))
            piece = piece[: next((cut + 1 for cut in cuts if cut >= 0), len(piece))]
        pieces.append(piece)
        start += len(piece)
    return pieces


def as_html(text: str, headings: Sequence[str] = ()) -> str:
    lines = []
    for line in text.split("\n"):
        heading = next((heading for heading in headings if line.startswith(heading)), "")
        bold = f"<b>{html.escape(heading, quote=False)}</b>" if heading else ""
        lines.append(bold + html.escape(line[len(heading) :], quote=False))
    return "\n".join(lines)
