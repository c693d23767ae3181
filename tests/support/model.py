"""An OpenAI-compatible server that plays a script."""

import json
from collections import defaultdict

from journal_bot.cards import trial
from tests.support.loopback import Loopback

# Each prompt is known by the key that it asks for.
_PROMPTS = {
    "decision_quote": "draft",
    '"question": "..."}': "question",
    '"wrong": ["field"]': "check",
    '{"card": NUMBER': "judge",
    '{"answer": "..."}': "answer",
    '"sound": true}': "check-answer",
    "follows_an_answer": "read",
    '{"situations"': "situations",
    '{"cause": "..."': "critic",
}
_NO_FAULT = {
    "check": {"wrong": []},
    "check-answer": {"sound": True},
}
_VERDICT_KEYS = {"check": "wrong", "judge": "card", "check-answer": "sound", "read": None}


class ScriptedModel(Loopback):
    """`script["draft"]` is a queue of replies. One with nothing queued gets a 404.

    A reply is a dict (sent as JSON content), a string (the content itself), a status code, or a
    function that answers the request itself. Unless scripted, a second call finds no fault. A
    trial's known cases are kept apart, in `trials`, and only the models in `weak` get them wrong.
    """

    def __init__(self):
        super().__init__()
        self.script = defaultdict(list)
        self.requests = []
        self.trials = []
        self.weak = set()

    @property
    def settings(self):
        return {"JOURNAL_MODEL": "scripted", "OPENAI_BASE_URL": f"{self.url}/v1"}

    def asked(self, prompt):
        return [request for request in self.requests if request["prompt"] == prompt]

    def serve(self, request):
        body = json.loads(request.body)
        instructions = body["messages"][0]["content"]
        prompt = next((name for key, name in _PROMPTS.items() if key in instructions), "other")
        body["prompt"] = prompt
        if (reply := self._on_trial(body)) is None:
            self.requests.append(body)
            queue = self.script[prompt]
            reply = queue.pop(0) if queue else _NO_FAULT.get(prompt, 404)
        if callable(reply):
            reply(request)
        elif isinstance(reply, int):
            request.respond(reply, {"error": {"message": "scripted"}}, **{"Retry-After": 0})
        else:
            content = reply if isinstance(reply, str) else json.dumps(reply)
            choice = {"message": {"role": "assistant", "content": content}}
            request.respond(200, {"choices": [choice], "usage": {"total_tokens": 100}})

    def _on_trial(self, body):
        prompt = body["prompt"]
        for case in trial.cases(prompt) if prompt in _VERDICT_KEYS else ():
            if case["input"] == json.loads(body["messages"][1]["content"]):
                self.trials.append(body)
                if body["model"] in self.weak:
                    return {"card": 1, "wrong": [], "sound": True, "kind": "other"}
                if prompt == "read":
                    kind, about, due, sure = case["right"]
                    words = case["input"]["entry"]
                    quotes = {"due": words if due else None, "confidence": words if sure else None}
                    return {"kind": kind, "about": about, **quotes}
                return {_VERDICT_KEYS[prompt]: case["right"]}
        return None

    def sent(self, prompt, at=-1):
        """The material of one request."""
        return json.loads(self.asked(prompt)[at]["messages"][1]["content"])

    def hang(self, request):
        self.closing.wait(120)

    def drip(self, request):
        request.send_response(200)
        request.send_header("Content-Length", "100000")
        request.end_headers()
        while not self.closing.wait(0.05):
            request.wfile.write(b" ")
            request.wfile.flush()
