"""Which blocks share a frame, and which cells a click marks."""

import re

import pytest
from support import printed

from exactprob.core.derivation.blocks import Chain
from exactprob.render.layout.counted import Shade, counted_in

FILMS = '''
[naive_bayes]
target = "Liked"
data = """
Type    Length  Liked
Comedy  Short   Yes
Drama   Medium  Yes
Comedy  Medium  No
Drama   Long    No
Drama   Medium  Yes
Drama   Short   No
Comedy  Short   Yes
Drama   Medium  Yes
"""
[notation]
events = "short"
[questions]
'''
HAIR = '[table]\ncrosstab = "W/H brown red\\nearly 20 10\\nlate 30 5"\n[questions]\n'


def frames(text):
    return printed(text, form="beamer").split(r"\begin{frame}")[1:]


def shadings(problem):
    """For each chain of the first question, the dark and the light cells of the data."""
    chains = [block for block in problem.questions[0].blocks if isinstance(block, Chain)]
    found = [counted_in(problem.statement[0], chain) for chain in chains]
    return [
        tuple({place for place in each if each[place] == shade} for shade in (Shade.COUNTED, Shade.AMONG))
        for each in found
    ]


def rows(*numbers):
    return {(row, column) for row in numbers for column in range(3)}


@pytest.mark.parametrize("smoothing", [0, 1])
def test_a_likelihood_marks_its_rows_among_those_of_its_class(worked, smoothing):
    films = FILMS.replace("[notation]", f"smoothing = {smoothing}\n[notation]")
    assert shadings(worked(films + 'a = "P(Comedy | Yes)"')) == [(rows(0, 6), rows(1, 4, 7))]


def test_a_score_marks_the_cells_of_its_factors_and_normalising_marks_nothing(worked):
    _, (dark, light), normalised = shadings(worked(FILMS + 'a = "P(Yes | Comedy, Long)"'))
    assert dark == {(2, 0), (3, 1), (2, 2), (3, 2), (5, 2)}
    assert dark | light == rows(2, 3, 5)
    assert normalised == (set(), set())


def test_a_cross_table_marks_the_count_and_its_margin(worked):
    assert shadings(worked(HAIR + 'a = "P(W = late | H = brown)"')) == [({(1, 1)}, {(2, 1)})]


def test_a_mean_marks_its_values(worked):
    text = (
        '[naive_bayes]\ntarget = "C"\ngaussian = ["x"]\ndata = "x C\\n1 a\\n2 b\\n4 a\\n7 b"\n[questions]\n'
    )
    assert shadings(worked(text + 'a = "mean(x | C = a)"')) == [({(0, 0), (2, 0)}, {(0, 1), (2, 1)})]


def test_each_question_marks_its_own_cells_on_its_own_clicks():
    (frame,) = frames(HAIR + 'a = "P(H = red)"\nb = "P(W = early, H = brown)"')
    marked = re.findall(r"\\shadecell\{([\d,]+)\|handout:(\d)\}\{0\S*?\}r\{\$(\d+)\$\}", frame)
    assert marked == [("4", "1", "20"), ("2", "0", "15")]


def test_the_data_stands_beside_both_scores_and_the_verdict():
    (frame,) = frames(FILMS + 'a = { ask = "classify(Comedy, Medium)", title = "A comedy" }')
    _, data, working = frame.split(r"\framecolumn")
    assert r"\frametitle{A comedy}" in frame
    assert data.count("Drama") == 5
    assert all(part in working for part in ("0.15", "0.0417", "the prediction is"))
    assert "tabular" not in working  # the marked rows replace the tables of counts


def test_a_title_starts_a_frame_and_the_same_title_shares_it():
    titles = ("One", "Two", "Two")
    questions = (
        f'{id} = {{ ask = "P(H = red)", title = "{title}" }}' for id, title in zip("abc", titles, strict=True)
    )
    assert [re.search(r"\\frametitle\{(\w+)", frame)[1] for frame in frames(HAIR + "\n".join(questions))] == [
        "One",
        "Two",
    ]


def test_a_long_product_is_stacked_beside_the_evidence():
    names = ("lottery", "inheritance", "agenda", "discount", "urgent")
    evidence = ", ".join(f"{name} = 1" for name in names)
    data = f"{' '.join(names)} Spam\\n1 0 1 0 1 yes\\n0 1 0 1 0 no\\n1 1 1 1 0 no"
    problem = f'[naive_bayes]\ntarget = "Spam"\nsmoothing = 1\ndata = "{data}"\n'
    problem += f'[questions]\na = "classify({evidence})"'
    deck = frames(problem)
    (stacked,) = (frame for frame in deck if r"\begin{array}" in frame)
    _, vector, working = stacked.split(r"\framecolumn")
    (product,) = re.findall(r"\\begin\{array\}.*?\\end\{array\}", working)
    assert (vector.count(r" \\ "), product.count(r" \\ ")) == (4, 5)
    assert all(part in deck[-1] for part in (r"\frac{8}{729}", r"\frac{3}{128}", "the prediction is"))


def test_a_paragraph_about_the_model_gets_no_frame_of_its_own():
    long = "text = '" + "Some words about the model. " * 12 + "'\n"
    assert all("align*" in frame for frame in frames(long + '[questions]\na = "naive_bayes()"'))


def test_a_chain_taller_than_a_frame_is_cut_between_steps():
    cut = frames('[questions]\na = "chain_rule(A, B, C, D, E, F, G, H, I, J, K)"')
    assert len(cut) > 1
    assert all("P(A, B, C, D, E, F, G, H, I, J, K)" in frame.split("align*")[1] for frame in cut)
