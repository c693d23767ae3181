"""Commands, buttons and slow jobs are plain functions. A decorator gives each its stored name.

    @button("vote")
    def vote(chat: Chat, reminder: Reminder, helpful: bool) -> None: ...

    vote.button(chat, HELPFUL, reminder, True)   # a button that will call it
    vote(chat, reminder, True)                   # the same thing, typed

The arguments are checked by mypy where the button is made, and again when they come back.
"""

from collections.abc import Awaitable, Callable
from datetime import date
from functools import cache
from inspect import Parameter, signature
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_jsonable_python

from journal_bot.chat.turn import Chat, StaleButton
from journal_bot.chat.work import Finish, Work
from journal_bot.store.messages import Button, Offer
from journal_bot.store.models import Row
from journal_bot.texts import Text

P = ParamSpec("P")
Route = TypeVar("Route")
OnCommand = Callable[[Chat, str], None]
Command = TypeVar("Command", bound=OnCommand)
OnTap = Callable[Concatenate[Chat, P], None]
OnJob = Callable[Concatenate[Work, P], Awaitable[Finish | None]]


class Action(Generic[P]):
    """A row among the arguments travels as its id, and is looked up in the user's own journal."""

    def __init__(self, name: str, typed: bool, handler: OnTap[P]) -> None:
        self._name, self._typed, self._handler = name, typed, handler

    def __call__(self, chat: Chat, /, *args: P.args, **kwargs: P.kwargs) -> None:
        self._handler(chat, *args, **kwargs)

    def button(self, chat: Chat, label: Text | str, /, *args: P.args, **_: P.kwargs) -> Button:
        parts = (str(arg.id if isinstance(arg, Row) else arg) for arg in args if arg is not None)
        data = ":".join([self._name, *parts])
        is_fixed = isinstance(label, Text) and not label.values
        labels = [label.en.casefold(), label.zh] if isinstance(label, Text) and is_fixed else []
        choice = Offer(data=data, labels=labels, takes_day=bool(args) and type(args[-1]) is date)
        return Button(label=chat.words(label), data=data, choice=choice if self._typed else None)

    def tap(self, chat: Chat, parts: list[str]) -> None:
        wanted = _parameters(self._handler)
        if not sum(each.default is each.empty for each in wanted) <= len(parts) <= len(wanted):
            raise StaleButton
        handler: Callable[..., None] = self._handler
        given = [_argument(chat, *pair) for pair in zip(wanted, parts, strict=False)]
        if given and isinstance(given[0], Row) and (quoted := given[0].quotes):
            chat.journal.answer_in_language_of(chat.entry(quoted[0]).text)
        handler(chat, *given)


class Task(Generic[P]):
    """Its arguments are stored, so they are ids and choices, never the user's words."""

    def __init__(self, kind: str, lane: str, handler: OnJob[P]) -> None:
        self.kind, self._lane, self._handler = kind, lane, handler

    def later(self, chat: Chat, /, *args: P.args, **kwargs: P.kwargs) -> None:
        """It starts once this turn has committed."""
        names = (each.name for each in _parameters(self._handler))
        payload = dict(zip(names, args, strict=False)) | kwargs
        chat.queue(self.kind, self._lane, to_jsonable_python(payload))

    def is_queued(self, chat: Chat, **given: object) -> bool:
        queued = chat.journal.jobs.each(kind=self.kind, failed=False)
        return any(job.payload.items() >= given.items() for job in queued)

    async def run(self, work: Work) -> Finish | None:
        types = {each.name: each.annotation for each in _parameters(self._handler)}
        given = {n: _adapter(types[n]).validate_python(v) for n, v in work.job.payload.items()}
        handler: Callable[..., Awaitable[Finish | None]] = self._handler
        return await handler(work, **given)


commands: dict[str, OnCommand] = {}
actions: dict[str, Action[...]] = {}
tasks: dict[str, Task[...]] = {}


def command(name: str) -> Callable[[Command], Command]:
    return lambda handler: _register(commands, name, handler)


def button(name: str, typed: bool = True) -> Callable[[OnTap[P]], Action[P]]:
    """Typing its label presses it too, unless `typed` is False."""
    return lambda handler: _register(actions, name, Action(name, typed, handler))


def job(kind: str, lane: str) -> Callable[[OnJob[P]], Task[P]]:
    """A user's jobs in one lane run in order."""
    return lambda handler: _register(tasks, kind, Task(kind, lane, handler))


def _register(table: dict[str, Any], name: str, route: Route) -> Route:
    if table.setdefault(name, route) is not route:
        raise ValueError(f"Two handlers are named {name!r}.")
    return route


@cache
def _parameters(handler: Callable[..., Any]) -> list[Parameter]:
    return list(signature(handler).parameters.values())[1:]


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def _argument(chat: Chat, parameter: Parameter, text: str) -> Any:
    kind = parameter.annotation
    is_row = isinstance(kind, type) and issubclass(kind, Row)
    try:
        value = _adapter(int if is_row else kind).validate_strings(text)
    except ValidationError:
        raise StaleButton from None
    if isinstance(value, int) and not 0 <= value < 2**63:
        raise StaleButton
    if is_row and (value := chat.journal.table_of(kind).get(value)) is None:
        raise StaleButton
    return value
