"""The words that carry a text's content, for telling whether two texts say the same."""

from journal_bot.recall.search.terms import terms

_GRAMMAR = set(
    terms(
        "a an the and or but so if then than that this these those it its i me my we our us you "
        "your he she him her his they them their is am are was were be been being do does did have "
        "has had will would could should can may might must of to in on at by for from with as "
        "about into up out not no dont didnt isnt wasnt what which who how why when where there "
        "before after any all some just very too also"
    )
)


def content_words(text: str) -> set[str]:
    """Stems, numbers and pairs of Chinese characters. One character alone says too little."""
    return {term for term in terms(text) if len(term) > 1 or term.isdigit()} - _GRAMMAR
