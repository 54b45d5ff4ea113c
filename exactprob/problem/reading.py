"""Reading the envelope of a problem file: its prose, settings and questions."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from exactprob.core import settings
from exactprob.core.derivation.worked import Question
from exactprob.core.errors import InputError, InputErrors, located, raise_all
from exactprob.core.settings import Marking, Notation
from exactprob.files.text import FilePath, read_text
from exactprob.files.toml import parse_toml
from exactprob.problem.changes import Change
from exactprob.problem.file import SETUPS, ProblemFile, within
from exactprob.problem.sections import Definitions, Sections, built_topic, files_in, read_sections
from exactprob.render.math.macros import Macros
from exactprob.topics import SECTIONS

FORMAT = 1
_ENVELOPE = (
    *("format", "title", "text", "setup", "symbols", "variables", "events", "meanings"),
    *("questions", "notation", "marking", "variants"),
)
_QUESTION_KEYS = ("ask", "text", "points", "method", "with", "title", "answer")


def read_problem(path: FilePath) -> ProblemFile:
    text = read_text(path)
    with located(str(path)):
        keys = parse_toml(text)
    problem = build_problem(keys, Path(path).parent, str(path))
    return replace(problem, inputs=(Path(path), *problem.inputs))


def build_problem(keys: Mapping[str, Any], folder: Path, name: str | None = None) -> ProblemFile:
    """The problem that these keys describe. Its paths start from `folder`, and messages call it `name`."""
    with within(name):
        keys = _checked(keys)
        with located("[marking]"):
            marking = Marking.read(settings.mapping("marking", keys.get("marking")))
        with located("[notation]"):
            notation = Notation.read(settings.mapping("notation", keys.get("notation")))
            macros = Macros(notation.macros)
        # What we print must pass our own marking.
        notation = replace(notation, digits=max(notation.digits, marking.digits))
        title, text = _prose(keys, "title", macros), _prose(keys, "text", macros)
        setup = settings.choice("setup", keys.get("setup", "question"), SETUPS)
        sections, defined = read_sections(keys, folder), Definitions.read(keys)
        defined = replace(
            defined, meanings={key: macros.applied(words) for key, words in defined.meanings.items()}
        )
        topic = built_topic(sections, defined)
        problem = ProblemFile(
            None, keys, folder, tuple(files_in(sections)), topic, (), notation, marking, title, text, setup
        )
        return replace(_with_questions(problem, sections, defined, macros), name=name)


def _checked(keys: Mapping[str, Any]) -> Mapping[str, Any]:
    """The keys, if this release can read them, with each {{parameter}} filled in."""
    if str(keys.get("format", FORMAT)) != str(FORMAT):
        raise InputError(f"this exactprob reads format {FORMAT}, not {keys['format']}. Upgrade exactprob.")
    settings.check_keys(keys, tuple(dict.fromkeys((*_ENVELOPE, *SECTIONS))))
    if "variants" not in keys:
        return keys
    from exactprob.files.parameters import filled

    return filled(keys)


def _prose(keys: Mapping[str, Any], key: str, macros: Macros) -> str | None:
    if key not in keys:
        return None
    text = settings.text(key, keys[key])
    with located(key):
        return macros.applied(text)


def _with_questions(
    problem: ProblemFile, sections: Sections, defined: Definitions, macros: Macros
) -> ProblemFile:
    questions, changes, faults = [], {}, []
    for id, entry in settings.mapping("questions", problem.keys.get("questions")).items():
        keys = entry if isinstance(entry, Mapping) else {"ask": entry}
        try:
            with located(f"question {id}"):
                question = _question(id, keys, macros)
                if replaced := settings.mapping("with", keys.get("with")):
                    changes[question] = Change.read(replaced, question.ask, sections, defined, problem.folder)
            questions.append(question)
        except InputError as fault:
            faults.append(fault)
    files = dict.fromkeys((*problem.inputs, *(file for change in changes.values() for file in change.files)))
    problem = replace(problem, questions=tuple(questions), changes=changes, inputs=tuple(files))
    if faults:
        raise_all([*faults, *_faults_in_working(problem)])
    return problem


def _faults_in_working(problem: ProblemFile) -> tuple[InputError, ...]:
    try:
        problem.work_all(problem.questions, verified=False)
    except InputError as error:
        return error.faults if isinstance(error, InputErrors) else (error,)
    return ()


def _question(id: str, keys: Mapping[str, Any], macros: Macros) -> Question:
    settings.check_keys(keys, _QUESTION_KEYS)
    if "ask" in keys and "answer" in keys:
        raise InputError(
            "its answer is worked out from ask. Leave out answer, or ask for a question in prose."
        )
    if "ask" not in keys and not ("text" in keys and "answer" in keys):
        raise InputError(
            'it has no query. Add ask = "P(…)", or for a question in prose both text and answer.'
        )
    if "ask" not in keys and "method" in keys:
        raise InputError("a question in prose has no method. Leave the key out.")
    return Question(
        id,
        settings.text("ask", keys.get("ask", "")),
        _prose(keys, "text", macros),
        settings.amount("points", keys.get("points", 1)),
        settings.text("method", keys["method"]) if "method" in keys else None,
        _prose(keys, "title", macros),
        _prose(keys, "answer", macros),
    )
