"""A sheet for the exam class: questions, parts, points, solutions and a grade table."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction
from string import ascii_lowercase

from exactprob.core.derivation.worked import Question, WorkedProblem
from exactprob.core.errors import InputError
from exactprob.core.phrase import Prose, say
from exactprob.render.formats import latex
from exactprob.render.formats.tex_engine import document
from exactprob.render.layout.sheet import Item, Section, Sheet
from exactprob.render.math.latex_style import escaped

_WIDTH = 395  # inside the box of a part's solution
_SPARE = 150  # points that a page may leave empty, so as not to end with the start of a question
_COLUMNS = 10  # of the grade table
_SETTINGS = r"""\setlength{\parindent}{0pt}
\allowdisplaybreaks[1]
% No frame, since the class's own can overprint a display at the end of a page.
\renewenvironment{TheSolution}{\par\nopagebreak\solutiontitle\ignorespaces}{\par\medskip}
\pagestyle{foot}\footer{}{\thepage\,/\,\numpages}{}
"""
# The class defines \question only inside that list, so a fragment can tell whether it must open one.
_OPEN_LIST = (
    "\\ifdefined\\question\\def\\closequestions{}"
    "\\else\\def\\closequestions{\\end{questions}}\\begin{questions}\\fi\n"
)


class _ExamWriter(latex.LatexWriter):
    def question(self, problem: WorkedProblem, section: Section, key: Section | None) -> str:
        """One problem as a \\question with parts. With a `key`, its entries stand in for the solutions."""
        title = f"\\textbf{{{self.words(Prose(problem.title)).source}}}\\nopagebreak" if problem.title else ""
        statement = self.stacked([title, *map(self.paragraph, section.text), self.blocks(section.statement)])
        solutions = [self.blocks(item.blocks) for item in section.items]
        solutions[0] = self.stacked([self.blocks(section.setup), solutions[0]])
        if key:
            solutions = [self.stacked([self.paragraph(e.words), self.blocks(e.blocks)]) for e in key.items]
        # Solutions cite each other by their ids, so the class may count the parts only if it gets the same.
        is_lettered = [item.id for item in section.items] == list(ascii_lowercase[: len(section.items)])
        parts = [
            ("" if is_lettered else f"\\renewcommand{{\\partlabel}}{{{escaped(item.id)})}}\n")
            + self._part(worked.question, item, solution)
            for worked, item, solution in zip(problem.questions, section.items, solutions, strict=True)
        ]
        number_first = "\\leavevmode" if statement.startswith("\\") else ""
        label = "\\renewcommand{\\partlabel}{\\thepartno)}" if is_lettered else ""
        return (
            f"\\question {number_first}{statement}\n"
            f"\\begin{{parts}}\\raggedright{label}\n{self.stacked(parts)}\n\\end{{parts}}\n"
        )

    def _part(self, question: Question, item: Item, solution: str) -> str:
        asked = self.stacked([self.paragraph(item.words), self.blocks(item.given)])
        return (
            f"\\part[{_points(question)}] {asked}\n"
            f"\\begin{{solution}}[{item.space}mm]\n{solution}\n\\end{{solution}}\n"
            "\\ifprintanswers\\else\\filbreak\\fi"  # so that no page ends between a question and its space
        )

    def term(self, name: str) -> str:
        return self.words(say(f"documents.{name}")).source

    def vocabulary(self) -> str:
        """The class's own words, in the language of the sheet."""
        rows = {"q": "problem_word", "p": "points_row", "s": "score_row", "t": "total"}
        return (
            "".join(f"\\h{row}word{{{self.term(name)}}}" for row, name in rows.items())
            + f"\n\\pointpoints{{{self.term('point_word')}}}{{{self.term('points_word')}}}\n"
            + f"\\renewcommand{{\\solutiontitle}}{{\\noindent\\textbf{{{self.term('solution')}:}}\\enspace}}\n"
        )

    def front(self, sheet: Sheet) -> str:
        """The header, a line for the student's name, and the grade table."""
        header, rows = sheet.header(), -(-(len(sheet.problems) + 1) // _COLUMNS)
        is_unnamed = sheet.part == "questions" and not sheet.line
        table = f"\\multirowgradetable{{{rows}}}" if rows > 1 else "\\gradetable[h]"
        return self.stacked(
            [
                self.header(header) if header else "",
                f"\\vspace{{9mm}}{self.term('name')}:\\enspace\\hrulefill" if is_unnamed else "",
                f"\\begin{{center}}{table}[questions]\\end{{center}}",
            ]
        )


def _points(question: Question) -> str:
    whole, rest = divmod(question.points, 1)
    if rest not in (0, Fraction(1, 2)):
        raise InputError(
            "the exam class adds up only whole and half points. Change its points, or use --to latex --space.",
            f"question {question.id}",
        )
    return f"{whole or ''}\\half" if rest else str(whole)


def _questions(sheet: Sheet) -> str:
    sections = replace(
        sheet, part="questions" if sheet.part == "key" else sheet.part, has_space=True
    ).sections()
    keys = sheet.sections() if sheet.part == "key" else [None] * len(sections)
    return latex.page_may_end(_SPARE).join(
        _ExamWriter(problem.notation, _WIDTH).question(problem, section, key)
        for problem, section, key in zip(sheet.problems, sections, keys, strict=True)
    )


def fragment(sheet: Sheet) -> str:
    """Questions to \\input into an exam, inside or outside its list of questions."""
    body = _questions(sheet)
    return f"{latex.needs(body)}{_OPEN_LIST}{body}\\closequestions\n"


def exam(sheet: Sheet) -> str:
    writer = _ExamWriter(sheet.notation, _WIDTH)
    body = (
        f"{writer.front(sheet)}\n\n\\begin{{questions}}\\raggedright\n{_questions(sheet)}\\end{{questions}}\n"
    )
    preamble = f"\\usepackage{{{latex.packages(body)}}}\n{latex.macros(body)}{_SETTINGS}{writer.vocabulary()}"
    answers = "" if sheet.part == "questions" else ",answers"
    return document(f"\\documentclass[11pt,a4paper,addpoints{answers}]{{exam}}", preamble, body)
