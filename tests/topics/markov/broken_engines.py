from exactprob.topics.markov import graph, trellis, world


def break_the_direction_of_a_step(monkeypatch):
    moved = trellis._moved
    monkeypatch.setattr(
        trellis,
        "_moved",
        lambda moves, *rest: moved(moves.transposed if len(moves.columns) == 2 else moves, *rest),
    )


def break_the_linear_equations(monkeypatch):
    solution = world._solution
    monkeypatch.setattr(
        world, "_solution", lambda *system: {state: value / 2 for state, value in solution(*system).items()}
    )


def break_the_product_of_matrices(monkeypatch):
    monkeypatch.setattr(world, "_times", lambda row, matrix: {state: p * p for state, p in row.items()})


def break_the_list_of_tied_paths(monkeypatch):
    paths = trellis.Viterbi.paths
    monkeypatch.setattr(trellis.Viterbi, "paths", lambda self: paths(self)[:1])


def break_the_period(monkeypatch):
    monkeypatch.setattr(graph.Graph, "period", lambda self, state: 1)
    monkeypatch.setattr(graph.Graph, "returns", lambda self, state: iter([(state, state)]))
