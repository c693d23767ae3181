"""`POST /retrieval`, as Dify's External Knowledge API has it, and `POST /feedback`."""

import asyncio
import socket
import time
from collections.abc import Awaitable, Callable
from typing import Any, Literal

import uvicorn
from pydantic import BaseModel, Field, ValidationError
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse
from starlette.routing import Route

from journal_bot.agents import accounts, lessons
from journal_bot.background import log_failure
from journal_bot.errors import JournalError
from journal_bot.recall.reminders import BEST, Recall
from journal_bot.settings import Settings
from journal_bot.store import Store
from journal_bot.store.agents import AgentJournal

LARGEST_BODY = 64 * 1024
BURST, PER_SECOND = 120, 10
_BODY_SECONDS = 10
# Every lesson served is close, so its score only gives its rank.
_SCORES = (1.0, 0.9, 0.8, 0.7)
Handler = Callable[[AgentJournal, bytes], Awaitable[dict[str, Any]]]


class RetrievalSetting(BaseModel):
    top_k: int = Field(BEST, ge=0)
    score_threshold: float | None = None


class Retrieval(BaseModel):
    """The key says whose lessons, so `knowledge_id` is not looked at."""

    query: str
    retrieval_setting: RetrievalSetting = RetrievalSetting()


class Feedback(BaseModel):
    lesson_id: int
    effect: Literal["helped", "harmed"]


class Api:
    def __init__(self, store: Store, recall: Recall) -> None:
        self._store, self._recall = store, recall
        self._allowances: dict[int | None, tuple[float, float]] = {}
        handlers: dict[str, Handler] = {"/retrieval": self._retrieval, "/feedback": self._feedback}
        self.app = Starlette(
            routes=[Route(path, self._guarded(h), methods=["POST"]) for path, h in handlers.items()]
        )

    async def _retrieval(self, journal: AgentJournal, body: bytes) -> dict[str, Any]:
        if not body:  # Dify's probe, when the connection is saved
            return {"records": []}
        asked = Retrieval.model_validate_json(body)
        setting = asked.retrieval_setting
        scores = [s for s in _SCORES[: setting.top_k] if s >= (setting.score_threshold or 0)]
        cards = await lessons.serve(self._recall, journal, asked.query, len(scores))
        records = [
            {
                "content": "\n".join(f"{part.title()}: {text}" for part, text in parts.items()),
                "score": score,
                "title": f"Lesson {card.id}",
                "metadata": {"lesson_id": card.id, **parts},
            }
            for card, parts, score in zip(cards, map(lessons.parts, cards), scores, strict=False)
        ]
        return {"records": records}

    async def _feedback(self, journal: AgentJournal, body: bytes) -> dict[str, Any]:
        given = Feedback.model_validate_json(body)
        with self._store.transaction():
            lessons.rate(journal, given.lesson_id, given.effect)
        return given.model_dump()

    def _guarded(self, handle: Handler) -> Callable[[Request], Awaitable[JSONResponse]]:
        async def endpoint(request: Request) -> JSONResponse:
            try:
                return await self._answer(request, handle)
            except ValidationError as invalid:
                first = invalid.errors()[0]
                return _error(400, f"{'.'.join(map(str, first['loc'])) or 'body'}: {first['msg']}")
            except JournalError as error:
                return _error(404, str(error))
            except (TimeoutError, ClientDisconnect):
                return _error(408, "The body did not arrive.")
            except Exception as error:
                log_failure("Answering over HTTP", error)
                return _error(500, "A fault on this side. The server's log says where.")

        return endpoint

    async def _answer(self, request: Request, handle: Handler) -> JSONResponse:
        scheme, _, key = request.headers.get("authorization", "").partition(" ")
        is_bearer = scheme.lower() == "bearer"
        journal = accounts.with_key(self._store, key.strip()) if is_bearer else None
        if not self._allows(journal.user.id if journal else None):
            return _error(429, "Too many requests.", headers={"Retry-After": "1"})
        if not is_bearer:
            expected = "Expected the header Authorization: Bearer KEY."
            return _error(401, expected, 1001, {"WWW-Authenticate": "Bearer"})
        if not journal:
            return _error(403, "No agent has this key.", 1002)
        body = b""
        async with asyncio.timeout(_BODY_SECONDS):
            async for chunk in request.stream():
                if len(body := body + chunk) > LARGEST_BODY:
                    return _error(413, "A request holds 64 KB at most.")
        return JSONResponse(await handle(journal, body))

    def _allows(self, who: int | None) -> bool:
        """Each agent has an allowance that fills again with time. Strangers share one."""
        now = time.monotonic()
        left, then = self._allowances.get(who, (BURST, now))
        left = min(left + (now - then) * PER_SECOND, BURST)
        self._allowances[who] = left - (left >= 1), now
        return left >= 1


def _error(
    status: int, message: str, code: int | None = None, headers: dict[str, str] | None = None
) -> JSONResponse:
    return JSONResponse({"error_code": code or status, "error_msg": message}, status, headers)


def listen(settings: Settings) -> socket.socket:
    host, port = settings.http_host, settings.http_port
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        raise JournalError(f"Cannot serve HTTP on {host}:{port}: {error.strerror}.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def new_server(store: Store, recall: Recall) -> uvicorn.Server:
    config = uvicorn.Config(
        Api(store, recall).app,
        log_config=None,
        access_log=False,
        server_header=False,
        lifespan="off",
        ws="none",
        limit_concurrency=512,
        timeout_graceful_shutdown=2,
    )
    return uvicorn.Server(config)
