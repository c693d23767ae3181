"""Refits data/search/ from the background corpus in this folder.

Run `uv run python training/fit_search.py`, then check benchmarks/recall_quality.py.
"""

import json
from collections import Counter
from pathlib import Path

from journal_bot.recall import embedder
from journal_bot.recall.search.priors import fit_priors, read_themes
from journal_bot.recall.search.rarity import COMMON_TERMS
from journal_bot.recall.search.space import BACKGROUND_SAMPLE, EVERYDAY_SAMPLE, LOCAL_PRIORS
from journal_bot.recall.search.terms import terms
from journal_bot.settings import Settings

HERE = Path(__file__).parent
CORPUS = [HERE / "home-and-life.jsonl", HERE / "work-and-money.jsonl"]
AXES = 126  # with the two columns of bias, a vector has 128


def main() -> None:
    themes = [theme for path in CORPUS for theme in read_themes(path)]
    everyday = (HERE / "everyday.txt").read_text(encoding="utf-8").splitlines()
    settings = Settings(embedding_model=None)
    embedder.prepare(settings, print)
    fit_priors(embedder.load(settings), themes, everyday, AXES).save(LOCAL_PRIORS)
    LOCAL_PRIORS.chmod(0o644)

    texts = list(everyday)
    for theme in themes:
        texts += [*theme.situations, *(card.text for card in theme.cards)]
    counts = Counter(term for text in texts for term in terms(text))
    common = {term: count for term, count in sorted(counts.items()) if count > 1}
    COMMON_TERMS.write_text(json.dumps(common, ensure_ascii=False) + "\n", encoding="utf-8")

    # What an endpoint's model is fitted on: every text in it costs the user a little.
    lines = [line for path in CORPUS for line in path.read_bytes().splitlines(keepends=True)]
    BACKGROUND_SAMPLE.write_bytes(b"".join(lines[::4]))
    EVERYDAY_SAMPLE.write_text("\n".join(everyday[::4]) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
