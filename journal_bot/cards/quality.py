"""Whether a card will still be understood, and be of use, in three months."""

import re

from journal_bot.cards.vocabulary import content_words
from journal_bot.store.models import CardFields

# Words that exhort without saying when or what.
_EXHORTING = content_words(
    "be more less very bit much careful carefully cautious better good improve communicate "
    "communication try harder best pay attention think twice things through mindful aware "
    "patient proactive thorough diligent prepared ahead plan planning decisions decision focus "
    "work stay keep always never next time future should need must important everything others "
    "people team research avoid mistakes mistake make sure remember learn smarter wiser manage"
)
_EXHORTING_CHINESE = re.compile(
    "提高|加强|改善|改进|注意|小心|谨慎|认真|仔细|努力|沟通|交流|能力|意识|效率|思考|考虑|三思|冷静"
    "|细心|用心|重视|做好|计划|规划|准备|管理|下次|以后|今后|一定|一点|一些|应该|需要|做事|好好"
    "|吸取|教训|团队|风险|而后行|[我要多更再点的地得和与跟]"
)
_JUST_BE_BETTER = re.compile(
    r"(?:be|stay|get) (?:more |less )?\w+\W*|要?更加?..一?点?\W*", re.IGNORECASE
)
_OCCASION = re.compile(
    r"\b(?:before|when(?:ever)?|if|after|until|once|while|every|each|any|first|next|during|for"
    r"|at|on|in|always|never)\b|[前后时先再每凡当若]|如果|一旦|遇到|只要|一律",
    re.IGNORECASE,
)
_PERSON = re.compile(r"\b(?:he|she|him|her|his)\b|(?<!其)[他她](?![人们])", re.IGNORECASE)
_THING = re.compile(
    r"\b(?:that|this|the) (?:thing|stuff|guy)\b|那件事|那个东西|那个人|那事", re.IGNORECASE
)
_SOMEONE = re.compile(
    r"(?<=[a-z,] )(?!I\b)[A-Z][a-z]+|^(?!He\b|She\b)[A-Z][a-z]+(?='s| and I| (?:said|asked|was))"
    r"|(?i:\b(?:my|our|the|a|an) (?:\w+ )?(?:\w+(?:er|or|ist|ant|ent|man)|boss|friend|wife|husband"
    r"|son|mum|mom|dad|landlord|colleague|cousin|uncle|aunt|niece|nephew|candidate|coach|kid)\b)"
    r"|[老小阿][\u4e00-\u9fff]|[\u4e00-\u9fff](?:总|哥|姐|师|生|员|友|长|户|东)|同事|经理|领导|中介"
    r"|[爸妈弟妹]|儿子|女儿|孩子|同学|[A-Z][a-z]+(?=[\u4e00-\u9fff])"
    r"|[把给跟和让带陪帮]([\u4e00-\u9fff])\1",  # a pet name, as in 带乐乐去
    re.MULTILINE,
)


def is_vague(advice: str) -> bool:
    """As in "be more careful" and 要提高沟通, nothing is left once the exhortations are gone."""
    rest = _EXHORTING_CHINESE.sub(" ", advice)
    return not content_words(rest) - _EXHORTING or bool(_JUST_BE_BETTER.fullmatch(advice))


def says_when(action: str) -> bool:
    return bool(_OCCASION.search(action))


def leans_on(card: CardFields) -> str | None:
    """A word such as "he" or "that thing" that nothing on the card explains."""
    text = "\n".join(value for value in card.fields().values() if value)
    match = _THING.search(text) or (None if _SOMEONE.search(text) else _PERSON.search(text))
    return match[0] if match else None
