from exactprob.topics.networks import elimination, separation


def break_the_product_of_factors(monkeypatch):
    multiply = elimination.Elimination._product

    def swapped(self, *arguments):
        factor = multiply(self, *arguments)
        return factor._replace(cells=factor.cells[::-1])

    monkeypatch.setattr(elimination.Elimination, "_product", swapped)


def break_the_values_that_an_event_allows(monkeypatch):
    indicator = elimination._indicator
    monkeypatch.setattr(
        elimination, "_indicator", lambda net, name, allowed: indicator(net, name, net.nodes[name].values)
    )


def break_a_cell_that_is_only_printed(monkeypatch):
    value = elimination.Factor.value
    monkeypatch.setattr(elimination.Factor, "value", lambda self, place: value(self, -1 - place))


def break_the_search_for_open_paths(monkeypatch):
    search = separation.open_paths
    # Conditions open the colliders, but block nothing.
    monkeypatch.setattr(
        separation,
        "open_paths",
        lambda net, sources, known: search(net, sources, ()) | search(net, sources, known),
    )


def break_the_reason_why_a_path_is_blocked(monkeypatch):
    monkeypatch.setattr(separation, "blocker", lambda net, path, known: (path[1], True))
