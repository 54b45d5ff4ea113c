"""Random small chains, against a list of all their paths and against sympy's linear algebra."""

import math
from fractions import Fraction
from itertools import pairwise, product

import sympy
from hypothesis import given, settings
from hypothesis import strategies as st
from support import quick

import exactprob as ep

STATES, OUTPUTS, TIMES = "abcde", "uv", 4


@st.composite
def rows(draw, names, columns):
    weights = st.lists(st.sampled_from([0, 0, 1, 1, 2, 3]), min_size=len(columns), max_size=len(columns))
    drawn = {name: dict(zip(columns, draw(weights.filter(any)), strict=True)) for name in names}
    return {name: {c: Fraction(w, sum(row.values())) for c, w in row.items()} for name, row in drawn.items()}


@st.composite
def chains(draw, most=3):
    states = STATES[: draw(st.integers(2, most))]
    return draw(rows(states, states)), draw(rows("-", states))["-"], draw(rows(states, OUTPUTS))


def pasted(corner, table):
    body = ([name, *map(str, row.values())] for name, row in table.items())
    return "\n".join(map("  ".join, [[corner, *table["a"]], *body]))


def solved(chain, query):
    moves, start, emissions = chain
    model = ep.Markov(
        transitions=pasted("from/to", moves), start=start, emissions=pasted("state/output", emissions)
    )
    solution = model.solve(query)
    assert solution.verify() and str(solution)
    assert solution.check("7/5003").verdict != "correct"  # this also runs the mistakes
    return solution


def chance(chain, path, outputs):
    moves, start, emissions = chain
    steps = (moves[i][j] for i, j in pairwise(path))
    return math.prod((start[path[0]], *steps, *(emissions[s][y] for s, y in zip(path, outputs, strict=True))))


def events(states, first=0):
    """Pairs of an event's text and its test."""
    times = st.integers(first, TIMES - 1)
    state = st.builds(lambda t, s: (f"X[{t}] = {s}", lambda x, y: x[t] == s), times, st.sampled_from(states))
    output = st.builds(
        lambda t, o: (f"Y[{t}] = {o}", lambda x, y: y[t] == o), times, st.sampled_from(OUTPUTS)
    )
    same = st.builds(lambda t, u: (f"X[{t}] = X[{u}]", lambda x, y: x[t] == x[u]), times, times)

    def joined(word, combine, parts):
        text = f" {word} ".join(f"({text})" for text, _ in parts)
        return text, lambda x, y: combine(test(x, y) for _, test in parts)

    return st.recursive(
        st.one_of(state, output, same),
        lambda inner: st.one_of(
            st.lists(inner, min_size=2, max_size=3).map(lambda parts: joined("and", all, parts)),
            st.lists(inner, min_size=2, max_size=2).map(lambda parts: joined("or", any, parts)),
            inner.map(lambda part: (f"not ({part[0]})", lambda x, y: not part[1](x, y))),
        ),
        max_leaves=3,
    )


@settings(quick, max_examples=120)
@given(chains(), st.data())
def test_a_probability_is_the_sum_over_its_paths(chain, data):
    states = list(chain[0])
    # A condition on X[0] would replace the start.
    (event, occurs), (condition, is_given) = data.draw(events(states)), data.draw(events(states, first=1))
    runs = product(product(states, repeat=TIMES), product(OUTPUTS, repeat=TIMES))
    weights = {run: weight for run in runs if (weight := chance(chain, *run))}
    assert solved(chain, f"P({event})").value == sum(w for run, w in weights.items() if occurs(*run))
    whole = sum(w for run, w in weights.items() if is_given(*run))
    joint = sum(w for run, w in weights.items() if is_given(*run) and occurs(*run))
    assert solved(chain, f"P({event} | {condition})").value == (joint / whole if whole else None)


@quick
@given(chains(), st.text(OUTPUTS, min_size=1, max_size=5), st.data())
def test_forward_viterbi_and_posterior(chain, outputs, data):
    weights = {path: chance(chain, path, outputs) for path in product(chain[0], repeat=len(outputs))}
    whole, time = sum(weights.values()), data.draw(st.integers(0, len(outputs) - 1))
    assert solved(chain, f'P("{outputs}")').value == whole
    posterior = sum(w for path, w in weights.items() if path[time] == "a") / whole if whole else None
    assert solved(chain, f'P(X[{time}] = a | "{outputs}")').value == posterior
    found = solved(chain, f'viterbi("{outputs}")')
    if not whole:
        assert found.value is None
        return
    most = max(weights.values())
    best = [path for path, weight in weights.items() if weight == most]
    assert found.value in best
    assert len(best) > 12 or all(" → ".join(path) in str(found) for path in best)
    for path in list(weights)[:27]:
        assert (found.check(", ".join(path)).verdict == "correct") == (path in best)


def matrix(moves):
    return sympy.Matrix([list(row.values()) for row in moves.values()])


@quick
@given(chains(most=5), st.integers(1, 7))
def test_powers_classes_and_periods(chain, steps):
    moves, states = matrix(chain[0]), list(chain[0])
    power = solved(chain, f"transitions({steps})").value
    assert [list(row[1:]) for row in power[1:]] == (moves**steps).tolist()
    reach, places = (sympy.eye(len(states)) + moves) ** len(states), range(len(states))
    classes = {", ".join(states[j] for j in places if reach[i, j] * reach[j, i]) for i in places}
    assert set(solved(chain, "classes").value) == {f"{{{members}}}" for members in classes}
    returns = [n for n in range(1, 16) if (moves**n)[0, 0]]
    assert solved(chain, "period(a)").value == (math.gcd(*returns) or None)


@quick
@given(chains(most=5))
def test_the_stationary_distributions_are_the_null_space(chain):
    moves = matrix(chain[0])
    basis = (moves.T - sympy.eye(moves.rows)).nullspace()
    found = sympy.Matrix([list(solved(chain, "stationary").as_dict().values())])
    assert (found * moves - found).expand().is_zero_matrix and sympy.expand(sum(found)) == 1
    assert len(found.free_symbols) == len(basis) - 1
    assert solved(chain, "stationary(a)").value == (None if found[0].free_symbols else found[0])


@quick
@given(chains(most=5))
def test_hitting_is_the_limit_of_the_chain_stopped_at_its_target(chain):
    moves = {state: {to: float(p) for to, p in row.items()} for state, row in chain[0].items()}
    waiting, hit, steps = {state: float(p) for state, p in chain[1].items()}, 0.0, 0.0
    for _ in range(5000):
        hit += waiting.pop("b")
        steps += sum(waiting.values())
        waiting = {to: sum(p * moves[state][to] for state, p in waiting.items()) for to in moves}
    assert math.isclose(solved(chain, "P(reaches(b))").value, hit, abs_tol=1e-7)
    mean = solved(chain, "expectation(steps_to(b))").value
    assert math.isclose(mean, steps, abs_tol=1e-5) if hit > 1 - 1e-7 else mean is None
