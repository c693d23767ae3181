"""Which date in a message says when the decision was made."""

from datetime import date

from .clauses import words
from .days import Aim, DatePhrase, Kind
from .patterns import Cue, Pattern, word_set

_DECIDING = word_set("decided chose picked opted agreed resolved settled committed decision")
# Done on the day that is named. "Booked the table on Friday" may instead mean for Friday.
_DONE_THAT_DAY = _DECIDING | word_set(
    "accepted declined rejected refused signed bought sold quit resigned hired fired applied"
    " ordered invested paid lent borrowed submitted approved told said turned took offered"
)
DECISION_VERBS = _DONE_THAT_DAY | word_set(
    "cancelled canceled booked moved switched started stopped joined left dropped put gave went"
    " made renewed postponed delayed pushed promised enrolled registered upgraded downgraded"
    " raised lowered cut ended broke adopted rented leased asked passed launched shipped deleted"
    " closed opened promoted refinanced subscribed unsubscribed replaced returned skipped pulled"
    " called handed sent transferred withdrew volunteered committed kept let changed began set"
    " paused killed scrapped locked doubled donated proposed confirmed reserved migrated placed"
)
_OPENERS = word_set(
    "i we i've we've so ok okay well and finally just actually also already both then on back"
    " earlier late morning afternoon evening night have had my wife husband partner"
)
# After one of these, the date belongs to something other than the decision.
_TURNS = word_set(
    "i we he she they that which who because since after before when until from as but though"
    " although was were is are had if where"
)
# With one of these, "on Friday" is when the thing takes place.
_SCHEDULED = word_set(
    "to for off flight train ticket tickets meeting party dinner lunch interview invitation invite"
    " wedding concert trip shift slot appointment talk starting starts call gig"
)
_PAST_OR_TODAY = ("last", "yesterday", "the day before", "day before", "today", "tonight")
_NOT_DECIDING = Pattern(
    r"\b(?:went (?!with|for the|ahead)|broke (?!up|off|the lease)|made (?!the (?:call|decision)"
    r"|an offer|up my)|called (?!\w* ?off)|left (?:my|the) (?:keys|phone|wallet|bag)|turned \d"
    r"|started (?:feeling|to feel)|passed (?!on)|dropped my)",
    "went broke made called left turned started passed dropped",
)
_CHINESE_DECIDING = "决定|定了|定下|选了|选择|拍板|敲定|决心|想好"
CHINESE_VERBS = (
    f"{_CHINESE_DECIDING}|答应|拒绝|拒了|婉拒|回绝|同意|接受|接了|签|买|卖|辞|离职|退|报了|报名|订了|租|换|取消"
    "|清仓|加仓|减仓|建仓|止损|入手|下单|投了|申请|提了|提交|推迟|推掉|放弃|开始|停了|停掉|续|借给|借了|招了"
    "|录用|开除|搬|办了|付了|交了|删|戒|分手|转了|存了|砍|关了|赎回|雇"
)
_CHINESE_DECISION = Pattern(
    "(?:[早晚]上|[上中下]午|夜里|凌晨|的时候|我们?|终于|已经|还是|最终|最后|正式|就|刚|才|又|也|先|去|咬牙|果断"
    "|做了个?|下定?| )*(?:[把跟和与给在向从想考商].{1,14}?)??"
    f"(?:{CHINESE_VERBS})(?!.?的[^决]|.?的$|下[雨雪])"
)
_CHINESE_OPENER = Pattern("(?:我们?|其实|是|在|于|所以|最后|这是| )*")
_CHINESE_DONE = Pattern(f"了|{_CHINESE_DECIDING}")
_DECIDES = Cue(r"\b(?:decid|chose|opted|decision)", _CHINESE_DECIDING, "decid chose opted decision")
_MOVES_ON = Cue(
    r"\b(?:decid\w+|today|now|this (?:morning|time)|going to|so (?:i|we)|time to)\b"
    r"|[,.;] (?:i'm |we're )?(?:sell|switch|cancell?|return|replac|quitt|leav|mov|buy|gett)ing\b",
    "决定|今天|现在|这次|打算|准备|所以",
)
_WENT_WRONG = Cue(r"\b(?:but|and it|broke|died|still|never)\b", "但|坏了|一直|还没|亏")
_LONG_AGO = Cue(r"year|month", "年|个月", "year month")


def decision_date(phrases: list[DatePhrase], today: date) -> date:
    found: set[date] = set()
    for phrase in {p.text: p for p in phrases if _dates_the_decision(p)}.values():
        found.add(phrase.day(today, Aim.PAST) or today)
        if len(found) > 1:
            return today
    return found.pop() if found else today


def _dates_the_decision(phrase: DatePhrase) -> bool:
    if phrase.kind in (Kind.FUTURE, Kind.LENGTH):
        return False
    after = phrase.sequel
    if not (_english(phrase, after) or (not after.isascii() and _chinese(phrase, after))):
        return False
    return bool(_DECIDES.search(phrase.before + after)) or not _is_background(phrase)


def _is_background(phrase: DatePhrase) -> bool:
    """An earlier act is often only the setting for today's decision."""
    if _MOVES_ON.search(phrase.later):
        return True
    if _LONG_AGO.search(phrase.text):
        return bool(phrase.previous_clause or _WENT_WRONG.search(phrase.later))
    earlier = phrase.earlier.removesuffix(phrase.before)
    return bool(
        _DECIDES.search(earlier)
        or _MOVES_ON.search(", " + earlier)
        or DECISION_VERBS.intersection(words(phrase.previous_clause)[:2])
    )


def _english(phrase: DatePhrase, after: str) -> bool:
    before = _without_openers(words(phrase.before))
    statement = before or _without_openers(words(after))
    if not statement or statement[0] not in DECISION_VERBS:
        return False
    if _NOT_DECIDING.match(" ".join([*statement[:6], ""])):
        return False
    verb, *rest = statement
    if not before:
        return True
    looks_back = phrase.kind is Kind.PAST or phrase.text.startswith(_PAST_OR_TODAY)
    if rest in ([], ["on"]) and not looks_back:
        # "Agreed on Friday to sell", but not "agreed on Friday as the release day".
        is_choice = verb in _DECIDING and verb != "decided"
        return not is_choice or after.startswith((" to ", " not ", " that ", ":"))
    if rest in (
        [],
        ["on"],
        ["this"],
        ["it"],
        ["this", "on"],
        ["made"],
        ["made", "on"],
    ):
        return True
    if _TURNS.intersection(rest) or rest[-1] in ("for", "of", "to", "by", "the", "than"):
        return False
    if rest[-1] in DECISION_VERBS or rest[-1].endswith("ed"):
        return False
    if looks_back:
        return True
    return verb in _DONE_THAT_DAY - _DECIDING and not _SCHEDULED.intersection(rest)


def _without_openers(sentence: list[str]) -> list[str]:
    start = next((i for i, word in enumerate(sentence) if word not in _OPENERS), len(sentence))
    return sentence[start:]


def _chinese(phrase: DatePhrase, after: str) -> bool:
    if not _CHINESE_OPENER.fullmatch(phrase.before) or not _CHINESE_DECISION.match(after):
        return False
    # Verbs have no tense: 周五签合同 is a plan, 周五签了合同 is done.
    surely_past = phrase.kind is Kind.PAST or phrase.text.startswith(("昨", "前", "大前", "上"))
    return surely_past or bool(_CHINESE_DONE.search(after) and "要" not in after)
