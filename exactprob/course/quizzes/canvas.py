"""A QTI 1.2 package for Canvas. Its importer gives every condition full marks, so no mistake is ever one."""

from __future__ import annotations

import io
import math
import zipfile
from collections.abc import Iterator, Sequence
from fractions import Fraction
from xml.etree.ElementTree import Element

from exactprob.core.errors import InputError
from exactprob.course.digest import digest
from exactprob.course.quizzes.items import Band, Choice, Number, Part, Pool, Task
from exactprob.course.quizzes.xml import document, element
from exactprob.course.spreadsheet import decimal_text

_QTI = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
_PACKAGE = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
_CANVAS = "http://canvas.instructure.com/xsd/cccv1p0"
_SETTINGS = "associatedcontent/imscc_xmlv1p1/learning-application-resource"
_PLACES_KEPT = 4  # by older versions of Canvas
_LONGEST_QUESTION, _LONGEST_FEEDBACK = 16_384, 5_120
_RESPONSE = "response1"


def quiz(pools: Sequence[Pool]) -> tuple[bytes, list[str]]:
    """The zip file, and what the teacher needs to know about it."""
    # Canvas overwrites a quiz that it knows by its id, so the id follows the content.
    id, title = f"q{digest(repr(pools))}", ", ".join(pool.title for pool in pools)[:200]
    members = (member for number, pool in enumerate(pools) for member in _members(pool, f"{id}_{number}"))
    assessment = element(
        "assessment", element("section", *members, ident="root_section"), ident=id, title=title
    )
    points = sum((part.points for pool in pools for part in pool.tasks[0].parts), Fraction(0))
    settings = {
        "title": title,
        "quiz_type": "assignment",
        "points_possible": decimal_text(points),
        "available": "false",
    }
    files = {
        "imsmanifest.xml": _manifest(id),
        f"{id}/{id}.xml": element("questestinterop", assessment, xmlns=_QTI),
        f"{id}/assessment_meta.xml": element(
            "quiz", *(element(key, value) for key, value in settings.items()), identifier=id, xmlns=_CANVAS
        ),
    }
    package = io.BytesIO()
    with zipfile.ZipFile(package, "w") as archive:
        for name, root in files.items():
            archive.writestr(zipfile.ZipInfo(name), document(root), zipfile.ZIP_DEFLATED)
    return package.getvalue(), [*(note for pool in pools for note in _advice(pool)), *_shortened(pools)]


def _advice(pool: Pool) -> Iterator[str]:
    numbers = ((part.id, part.response) for task in pool.tasks for part in task.parts)
    fine = [id for id, number in numbers if isinstance(number, Number) and number.places >= _PLACES_KEPT]
    if fine:
        yield (
            f'"{pool.title}", question {", ".join(dict.fromkeys(fine))}: the accepted range has over {_PLACES_KEPT} '
            "decimals, which older versions of Canvas cut off. Check it after the import, or use --typed."
        )


def _shortened(pools: Sequence[Pool]) -> Iterator[str]:
    parts = (part for pool in pools for task in pool.tasks for part in task.parts)
    if long := dict.fromkeys(part.id for part in parts if _feedback(part) != part.solution):
        yield (
            f"Question {', '.join(long)}: the solution is past the {_LONGEST_FEEDBACK:,} characters that Canvas can "
            "save, so the feedback gives only the result. Hand out the solution from exactprob solve."
        )


def _feedback(part: Part) -> str:
    return next(
        (text for text in (part.solution, part.answer) if len(text.encode()) <= _LONGEST_FEEDBACK), ""
    )


def _question(task: Task, part: Part, title: str) -> str:
    text = "\n".join((task.given, part.question, part.rule))
    if len(text.encode()) > _LONGEST_QUESTION:
        raise InputError(
            f"with its data this is past the {_LONGEST_QUESTION:,} characters that Canvas shows. Use fewer rows; or "
            'hand out the data as a file, say so in the text, and set setup = "solution".',
            title,
        )
    return text


def _manifest(id: str) -> Element:
    meta = f"{id}/assessment_meta.xml"
    resources = (
        element(
            "resource",
            element("file", href=f"{id}/{id}.xml"),
            element("dependency", identifierref=f"{id}_meta"),
            identifier=id,
            type="imsqti_xmlv1p2",
        ),
        element("resource", element("file", href=meta), identifier=f"{id}_meta", type=_SETTINGS, href=meta),
    )
    about = element("metadata", element("schema", "IMS Content"), element("schemaversion", "1.1.3"))
    content = about, element("organizations"), element("resources", *resources)
    return element("manifest", *content, identifier=f"{id}_manifest", xmlns=_PACKAGE)


def _members(pool: Pool, id: str) -> Iterator[Element]:
    """An item per question; with variants, a group per question, from which Canvas draws one."""
    for number, part in enumerate(pool.tasks[0].parts):
        title = f"{pool.title} {part.id})"
        items = [
            _item(task, task.parts[number], f"{id}_{number}_{index}", f"{title} {task.variant}".strip())
            for index, task in enumerate(pool.tasks)
        ]
        if pool.has_variants:
            worth = element("selection_extension", element("points_per_item", decimal_text(part.points)))
            drawn = element(
                "selection_ordering", element("selection", element("selection_number", "1"), worth)
            )
            yield element("section", drawn, *items, ident=f"{id}_{number}", title=title)
        else:
            yield from items


def _material(text: str, kind: str = "text/html") -> Element:
    return element("material", element("mattext", text, texttype=kind))


def _item(task: Task, part: Part, id: str, title: str) -> Element:
    kind, response, accepted = _asked(part.response)
    fields = (
        element("qtimetadatafield", element("fieldlabel", label), element("fieldentry", entry))
        for label, entry in (("question_type", kind), ("points_possible", decimal_text(part.points)))
    )
    score = element("decvar", maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal")
    solution = element("displayfeedback", feedbacktype="Response", linkrefid="general_fb")
    conditions = [
        element("respcondition", element("conditionvar", element("other")), solution, **{"continue": "Yes"})
    ]
    for tests in accepted:
        full = element("setvar", "100", action="Set", varname="SCORE")
        conditions.append(
            element("respcondition", element("conditionvar", *tests), full, **{"continue": "No"})
        )
    return element(
        "item",
        element("itemmetadata", element("qtimetadata", *fields)),
        element("presentation", _material(_question(task, part, title)), response),
        element("resprocessing", element("outcomes", score), *conditions),
        element("itemfeedback", element("flow_mat", _material(_feedback(part))), ident="general_fb"),
        ident=id,
        title=title[-200:],
    )


def _asked(response: Number | Choice | None) -> tuple[str, Element, list[list[Element]]]:
    """The type of question, its input, and the tests of each answer that earns the points."""
    if isinstance(response, Choice):
        options = (
            element("response_label", _material(option, "text/plain"), ident=f"option{index}")
            for index, option in enumerate(response.options)
        )
        shown = element(
            "response_lid", element("render_choice", *options), ident=_RESPONSE, rcardinality="Single"
        )
        return (
            "multiple_choice_question",
            shown,
            [[element("varequal", f"option{response.right}", respident=_RESPONSE)]],
        )
    field = element(
        "render_fib",
        element("response_label", ident="answer1"),
        **({"fibtype": "Decimal"} if response else {}),
    )
    shown = element("response_str", field, ident=_RESPONSE, rcardinality="Single")
    if response is None:
        return "essay_question", shown, []
    key, *others = response.bands
    accepted = (key, *(band for band in others if band.credit == 1))
    return "numerical_question", shown, [_between(band, response.places + 1) for band in accepted]


def _between(band: Band, places: int) -> list[Element]:
    """The ends of an accepted range, moved inwards to few decimals. That loses no rounding of the value."""
    low = Fraction(math.ceil((band.value - band.tolerance) * 10**places), 10**places)
    high = Fraction(math.floor((band.value + band.tolerance) * 10**places), 10**places)
    return [
        element(test, decimal_text(end, places), respident=_RESPONSE)
        for test, end in (("vargte", low), ("varlte", high))
    ]
