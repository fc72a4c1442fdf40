"""Brings each catalogue in step with the messages in the code, and compiles it.

python3 run.py translate [LANGUAGE]    with a new language's code, such as de, it starts that catalogue
"""

import ast
import io
import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po
from jinja2 import Environment, nodes

from hatch_build import CATALOGUES, compile_catalogues
from holotable_core.engine.messages import pieces_of
from holotable_core.engine.rules import BaseRule
from holotable_core.games import GAMES
from holotable_core.path.short_pack import short_pack

ROOT = Path(__file__).parent
SOURCES = ("core", "saves", "replays", "play", "web", "tui")
# Babel's own has dates that would change on every run, and blanks for addresses.
_HEADER = """\
# Holotable's messages. docs/contributing/translating.md explains this file.
msgid ""
msgstr ""
"Language: {language}\\n"
"Plural-Forms: {plural_forms}\\n"
"Content-Type: text/plain; charset=utf-8\\n"

"""
_CALLS = {"Message": None, "plural": (1, 2)}


def _calls(file, keywords, comment_tags, options):
    """For Babel, whose own reader of Python loses a message that has another among its arguments."""
    lines = (source := file.read().decode()).splitlines()
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call) and node.args]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if (name := getattr(call.func, "id", "")) in keywords:
            templates = call.args[: 2 if name == "plural" else 1]
            if isinstance(templates[0], ast.JoinedStr | ast.BinOp | ast.IfExp):
                raise ValueError(f"{file.name}, line {call.lineno}: a template must be written out whole.")
            if all(isinstance(each, ast.Constant) and each.value for each in templates):
                _, _, note = lines[call.lineno - 2].partition("# Translators: ")
                yield call.lineno, name, tuple(each.value for each in templates), [note] * bool(note)


def _calls_in_a_template(file, keywords, comment_tags, options):
    for call in Environment().parse(file.read().decode()).find_all(nodes.Call):
        if (name := getattr(call.node, "name", "")) in keywords:
            yield (
                call.lineno,
                name,
                tuple(each.value for each in call.args[: 2 if name == "plural" else 1]),
                [],
            )


def wanted() -> Catalog:
    """Every message in the code, every rule's sentence, and all the text of our own packs."""
    found = Catalog()
    for folder in SOURCES:
        for file, _, template, comments, _ in extract_from_dir(
            ROOT / folder,
            [("**.py", _calls), ("**/templates/**.html", _calls_in_a_template)],
            keywords=_CALLS,
        ):
            found.add(template, locations=[(Path(folder, file).as_posix(), None)], auto_comments=comments)
    for rule in BaseRule.__subclasses__():
        if rule.__module__.startswith("holotable_core."):
            sentence = rule(*[0] * len(rule.__struct_fields__)).sentence
            found.add(sentence.template, auto_comments=["A rule, as an audit quotes it."])
    for pack in (*[game.pack for game in GAMES.values()], short_pack()):
        for text in pack.texts():
            found.add(text, auto_comments=["From a built-in pack."])
    return found


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def problems(catalogue: Catalog, wanted: Catalog) -> Iterator[str]:
    """Messages that are missing, stale or fuzzy, or whose slots differ from the English."""
    for message in filter(lambda message: message.id, wanted):
        found = catalogue.get(message.id)
        if found is None or found.id != message.id or not all(forms_of(found.string)):
            yield f"untranslated: {message.id!r}"
        elif found.fuzzy:
            yield f"fuzzy: {message.id!r}"
        elif not _has_the_same_slots(found):
            yield f"other slots: {message.id!r}"
    yield from (f"stale: {each.id!r}" for each in catalogue if each.id and each.id not in wanted)


def forms_of(text: str | tuple[str, ...] | list[str]) -> list[str]:
    return [text] if isinstance(text, str) else list(text)


def _has_the_same_slots(message: Message) -> bool:
    """A form may spell out its count, as in "one card"."""

    def slots(template: str) -> set[str]:
        return {slot for _, slot, _ in pieces_of(template) if slot} - (
            {"count"} if message.pluralizable else set()
        )

    english = set().union(*map(slots, forms_of(message.id)))
    try:
        return all(slots(form) == english for form in forms_of(message.string))
    except ValueError:  # A brace isn't closed.
        return False


def update(path: Path, wanted: Catalog) -> None:
    catalogue = read(path) if path.exists() else Catalog(path.stem)
    catalogue.update(wanted, update_creation_date=False)
    for message in catalogue:
        message.flags &= {"fuzzy"}  # Babel would take "50% of" for a slot of another kind.
    write_po(
        body := io.BytesIO(), catalogue, width=0, omit_header=True, ignore_obsolete=True, include_lineno=False
    )
    header = _HEADER.format(language=path.stem, plural_forms=catalogue.plural_forms)
    path.write_bytes(header.encode() + body.getvalue().rstrip() + b"\n")


def main(new_languages: list[str]) -> None:
    messages = wanted()
    for path in {*CATALOGUES.glob("*.po"), *[CATALOGUES / f"{code}.po" for code in new_languages]}:
        update(path, messages)
        print(f"{path.relative_to(ROOT)}: {len([*problems(read(path), messages)])} to translate or check")
    compile_catalogues()


if __name__ == "__main__":
    main(sys.argv[1:])
