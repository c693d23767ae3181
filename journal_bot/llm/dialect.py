"""What a server takes beside the messages. That is learned from its refusals, not its address."""

import re
from dataclasses import dataclass, replace
from typing import Any, Self

from pydantic import BaseModel

# Thinking outlasts the deadlines, and each server has its own way to turn it off.
_NO_THINKING: dict[str, Any] = {
    "reasoning_effort": "none",  # Ollama, OpenAI, Gemini
    "enable_thinking": False,  # DashScope, ModelScope
    "thinking": {"type": "disabled"},  # DeepSeek
    "chat_template_kwargs": {"enable_thinking": False},  # llama.cpp, vLLM
}
_FORMATS = ("json_schema", "json_object", "text")


@dataclass(frozen=True)
class Dialect:
    switches: frozenset[str] = frozenset(_NO_THINKING)
    formats: tuple[str, ...] = _FORMATS  # the first is in use

    @classmethod
    def beside(cls, extra: dict[str, Any]) -> Self:
        """Whoever sets how the model thinks gets none of our switches, which might disagree."""
        return cls(frozenset()) if extra.keys() & {*_NO_THINKING, "reasoning"} else cls()

    def fields(self, schema: type[BaseModel] | None) -> dict[str, Any]:
        fields = {name: value for name, value in _NO_THINKING.items() if name in self.switches}
        if schema and (kind := self.formats[0]) != "text":
            named = {"name": schema.__name__, "strict": True, "schema": _flat(schema)}
            fields["response_format"] = {"type": kind} | (
                {kind: named} if kind == "json_schema" else {}
            )
        return fields

    def after(self, status: int, refusal: str) -> Self | None:
        """What to try next, if the fields may be why the request was refused."""
        named = self.switches & set(re.findall(r"\w+", refusal))
        # llama-cpp-python gives the status 500 to a request that it cannot validate.
        if status not in (400, 422) and not (status == 500 and "response_format" in refusal):
            return None
        if named:
            return replace(self, switches=self.switches - named)
        if self.formats[1:]:
            return replace(self, formats=self.formats[1:])
        return type(self)(frozenset()) if self.switches else None


def _flat(schema: type[BaseModel]) -> dict[str, Any]:
    """The schema as strict mode wants it: every key required, and no defaults."""
    properties = {
        name: {key: value for key, value in field.items() if key not in ("default", "title")}
        for name, field in schema.model_json_schema()["properties"].items()
    }
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }
