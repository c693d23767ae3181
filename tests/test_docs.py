"""The manual covers what exists, and the two languages say the same."""

import re
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from string import Formatter

import pytest

from journal_bot import texts
from journal_bot.chat.dispatch import routes
from journal_bot.frontends.cli import cli
from journal_bot.settings import Settings

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BY_LANGUAGE = {"month", "number"}  # English names a month, and Chinese numbers it


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def test_every_command_and_setting_is_documented():
    reference = page("reference.md")
    assert [name for name in cli.commands if f"`{name}" not in reference] == []
    for name, field in Settings.model_fields.items():
        assert f"`{field.validation_alias or 'JOURNAL_' + name.upper()}`" in reference
    assert [name for name in routes.commands if f"`/{name}" not in page("guide.md")] == []


@pytest.mark.parametrize("file", PAGES, ids=lambda file: file.name)
def test_links_lead_somewhere(file):
    targets = re.findall(r"\]\(([\w./-]+\.md)", file.read_text(encoding="utf-8"))
    assert [target for target in targets if not (file.parent / target).exists()] == []


def every_text(value):
    if isinstance(value, texts.Text):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from every_text(item)


def test_both_languages_fill_the_same_blanks():
    def blanks(template):
        return {name for _, name, _, _ in Formatter().parse(template) if name} - BY_LANGUAGE

    modules = [import_module(f"{texts.__name__}.{m.name}") for m in iter_modules(texts.__path__)]
    found = [text for m in modules for value in vars(m).values() for text in every_text(value)]
    assert found
    assert [text.en for text in found if blanks(text.en) != blanks(text.zh)] == []
