"""Stand-ins for the servers that people use, each with the habits that its documentation gives."""

import asyncio
import json
import select
import threading

import pytest

from journal_bot.errors import JournalError
from journal_bot.frontends.cli.probes import Greeting, model_trouble
from journal_bot.llm.deadlines import DEADLINES
from journal_bot.llm.server import Server
from journal_bot.settings import Settings, load_settings
from journal_bot.shipped import PROMPTS
from tests.support.loopback import Loopback

HELLO = '{"word": "hello"}'
STANDARD = {"model", "messages", "response_format"}


class Provider(Loopback):
    def __init__(self, habit):
        self.habit, self.asked = habit, []
        super().__init__()

    def serve(self, request):
        self.asked.append(json.loads(request.body))
        self.connection = request.connection
        request.respond(*self.habit(self.asked[-1]))

    def settings(self, **more):
        return Settings(model="m", OPENAI_BASE_URL=self.url, **more)


def says(content=HELLO, **more):
    return 200, {"choices": [{"message": {"content": content, **more}}]}


def refuses(message, status=400):
    return status, {"error": {"message": message}}


def form(body):
    return body.get("response_format", {}).get("type")


def ollama(body):
    return says() if body.get("reasoning_effort") == "none" else says("", reasoning="Hmm")


def deepseek(body):
    if body.get("reasoning_effort") == "none":
        return refuses("reasoning_effort: unknown variant `none`")
    if form(body) == "json_schema":
        return refuses("This response_format type is unavailable now")
    return says() if body.get("thinking") == {"type": "disabled"} else says("")


def dashscope(body):
    if body.get("enable_thinking") is not False:
        return refuses("parameter.enable_thinking must be set to false for non-streaming calls")
    return refuses("Invalid parameter") if form(body) == "json_schema" else says()


def lm_studio(body):
    return says("", reasoning_content=HELLO) if form(body) == "json_schema" else says()


def mistral(body):
    if unknown := body.keys() - STANDARD:
        return 422, {"detail": [{"type": "extra_forbidden", "loc": ["body", n]} for n in unknown]}
    thought = {"type": "thinking", "thinking": [{"type": "text", "text": '{"word": "no"}'}]}
    return says([thought, {"type": "text", "text": HELLO}])


def openai(body):
    unknown = body.keys() - STANDARD
    return refuses(f"Unknown parameter: '{min(unknown)}'.") if unknown else says()


def terse(body):
    return refuses("Bad request") if body.keys() - STANDARD else says()


def greet(server):
    return server.complete("m", [{"role": "user", "content": "JSON, please"}], Greeting)


@pytest.mark.parametrize("habit", [ollama, deepseek, dashscope, lm_studio, mistral, openai, terse])
def test_each_works_unconfigured_and_is_learned_once(habit):
    async def twice(provider):
        server = Server(provider.settings())
        assert (await greet(server)).text == HELLO
        provider.asked.clear()
        assert (await greet(server)).text == HELLO
        await server.close()

    with Provider(habit) as provider:
        asyncio.run(twice(provider))
    [request] = provider.asked
    assert form(request) == ("json_object" if habit in (deepseek, dashscope) else "json_schema")


@pytest.mark.parametrize(
    ("refusal", "advice"),
    [
        (refuses("Insufficient Balance", 402), "out of credit"),
        (refuses("API key not valid. Please pass a valid API key."), "refused the key"),
        (refuses("User location is not supported for the API use."), "your region"),
    ],
)
def test_trouble_with_the_account_gets_its_advice_at_once(refusal, advice):
    with Provider(lambda _: refusal) as provider:
        assert advice in model_trouble(provider.settings(), "m")
    assert len(provider.asked) == 1


def test_a_server_that_refuses_everything_is_not_asked_for_ever_or_quoted():
    with Provider(lambda _: refuses("private")) as provider:
        assert (
            model_trouble(provider.settings(), "m") == "the server refused the request (HTTP 400)"
        )
    assert len(provider.asked) == 6


def test_extra_fields_are_sent_and_may_turn_thinking_on():
    with Provider(lambda _: says()) as provider:
        for extra in ('{"temperature": 0.2}', '{"reasoning_effort": "high"}'):
            assert model_trouble(provider.settings(extra_body=extra), "m") is None
    plain, thinking = provider.asked
    assert (plain["temperature"], plain["reasoning_effort"]) == (0.2, "none")
    assert thinking["reasoning_effort"] == "high"
    assert thinking.keys() - STANDARD == {"reasoning_effort"}


@pytest.mark.parametrize("value", ["temperature=0", "[1]", '{"stream": true}'])
def test_wrong_extra_fields_are_a_clear_error(value, monkeypatch):
    monkeypatch.setenv("JOURNAL_EXTRA_BODY", value)
    with pytest.raises(JournalError, match="JOURNAL_EXTRA_BODY"):
        load_settings()


def test_a_model_that_is_loading_is_not_hung_up_on():
    loading, loaded = threading.Event(), threading.Event()

    def load(_):
        loading.set()
        loaded.wait(30)
        return says()

    async def give_up(provider):
        def hung_up():
            return bool(select.select([provider.connection], [], [], 0.3)[0])

        server = Server(provider.settings())
        asking = asyncio.create_task(greet(server))
        await asyncio.to_thread(loading.wait, 30)
        asking.cancel()
        assert not await asyncio.to_thread(hung_up)
        await server.close()
        assert hung_up()
        loaded.set()

    with Provider(load) as provider:
        asyncio.run(give_up(provider))


def test_doctor_knows_the_deadline_of_every_prompt():
    assert {file.stem for file in PROMPTS.glob("*.md")} == set(DEADLINES)
