"""An OpenAI-compatible server that plays a script."""

import json
from collections import defaultdict

from tests.support.loopback import Loopback

# Each prompt is known by the key that it asks for.
_PROMPTS = {
    "decision_quote": "draft",
    '{"question": "..."}': "question",
    '{"card": NUMBER}': "judge",
    '{"answer": "..."}': "answer",
    '{"situations"': "situations",
    '{"cause": "..."': "critic",
}


class ScriptedModel(Loopback):
    """`script["draft"]` is a queue of replies. One with nothing queued gets a 404.

    A reply is a dict (sent as JSON content), a string (the content itself), a status code, or a
    function that answers the request itself.
    """

    def __init__(self):
        super().__init__()
        self.script = defaultdict(list)
        self.requests = []

    @property
    def settings(self):
        return {"JOURNAL_MODEL": "scripted", "OPENAI_BASE_URL": f"{self.url}/v1"}

    def asked(self, prompt):
        return [request for request in self.requests if request["prompt"] == prompt]

    def serve(self, request):
        body = json.loads(request.body)
        instructions = body["messages"][0]["content"]
        prompt = next((name for key, name in _PROMPTS.items() if key in instructions), "other")
        self.requests.append(body | {"prompt": prompt})
        reply = self.script[prompt].pop(0) if self.script[prompt] else 404
        if callable(reply):
            reply(request)
        elif isinstance(reply, int):
            request.respond(reply, {"error": {"message": "scripted"}}, **{"Retry-After": 0})
        else:
            content = reply if isinstance(reply, str) else json.dumps(reply)
            choice = {"message": {"role": "assistant", "content": content}}
            request.respond(200, {"choices": [choice], "usage": {"total_tokens": 100}})

    def hang(self, request):
        self.closing.wait(120)

    def drip(self, request):
        request.send_response(200)
        request.send_header("Content-Length", "100000")
        request.end_headers()
        while not self.closing.wait(0.05):
            request.wfile.write(b" ")
            request.wfile.flush()
