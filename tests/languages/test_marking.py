"""Text that is not marked for translation, found in the source.

The walk sees only the branches that its stories take, and runs no script.
"""

import re

import pytest
from django.template.base import Lexer, TokenType

from casino.languages.extraction import ROOT
from tests.support.pseudo import Markup, is_english

IN_ENGLISH = (
    "templates/admin/",
    "templates/backoffice/",
    "templates/roulette/verifier.html",
    "static/backoffice/",
    "static/fairness/verifier/reading.js",
    "static/roulette/verifier/offline.js",
)
"""The desk, and the offline verifier's own page and reading of files."""

_SENTENCE = re.compile(r"\b[A-Z][a-z’']*,? \S*[a-z]{2}|[a-z]{2} [a-z]{2,}[.?!]")
_STRING = r"""(?: "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*' | `[^`]*` )"""
_IN_A_SCRIPT = re.compile(
    rf"""
      //[^\n]* | /\*.*?\*/
    | (?: gettext\w* | new\ \w*Error | console\.\w+ ) \( (?: \s* {_STRING} ,? )+
    | (?P<bare> {_STRING} )
    """,
    re.VERBOSE | re.DOTALL,
)
_FOR_A_TAG = re.compile(r"{% block \w+_(class|data) %}.*?{% endblock %}|\bdata-[\w-]+=\"[^\"]*\"")


def for_players(pattern):
    paths = {path.relative_to(ROOT).as_posix(): path for path in ROOT.glob(pattern)}
    return {
        name: path.read_text() for name, path in paths.items() if not name.startswith(IN_ENGLISH)
    }


def unmarked_in_template(source):
    kept, is_inside = [], False
    for token in Lexer(_FOR_A_TAG.sub("", source)).tokenize():
        if token.token_type is TokenType.BLOCK:
            tag = token.contents.split()[0]
            if re.fullmatch("(end)?(blocktrans(late)?|comment)", tag):
                is_inside = not tag.startswith("end")
        elif token.token_type is TokenType.TEXT and not is_inside:
            kept.append(token.contents)
    return list(filter(is_english, Markup("".join(kept)).texts))


def unmarked_in_script(source):
    strings = (match["bare"] or "" for match in _IN_A_SCRIPT.finditer(source))
    return [each for each in strings if _SENTENCE.search(each) and "gettext" not in each]


@pytest.mark.parametrize(
    ("pattern", "unmarked_in"),
    [("templates/**/*.*", unmarked_in_template), ("static/**/*.js", unmarked_in_script)],
)
def test_all_text_for_players_is_marked(pattern, unmarked_in):
    found = [
        f"{name}: {text[:100]}"
        for name, source in for_players(pattern).items()
        for text in unmarked_in(source)
    ]

    assert not found, "\n".join(["Not marked:", *found])


def test_no_players_template_writes_dates_or_plurals_in_english():
    filters = re.compile(r"""\|(date:["'][^"']*[DFMNbl]|pluralize|intcomma|timesince|timeuntil)""")

    assert [
        name for name, text in for_players("templates/**/*.*").items() if filters.search(text)
    ] == []


def test_unmarked_text_is_found_in_any_branch():
    template = """
        {% if never %}Rare{% endif %} {% translate "Marked" %} <i title="Hint">{{ value }}</i>
        {% blocktranslate %}Marked too{% endblocktranslate %} {# A comment #}
    """
    script = """
        // A comment here.
        say(gettext("Marked text."), "Bare text", `${count} spins are left.`, ".a-class b");
    """

    assert unmarked_in_template(template) == ["Rare", "Hint"]
    assert unmarked_in_script(script) == ['"Bare text"', "`${count} spins are left.`"]
