from exactprob.topics.tables.world import Cells


def break_the_count_of_a_cell(monkeypatch):
    build = Cells.__init__

    def one_too_many(self, *arguments):
        build(self, *arguments)
        self.cells[next(iter(self.cells))] += 1
        self.total += 1

    monkeypatch.setattr(Cells, "__init__", one_too_many)


def break_the_choice_of_cells(monkeypatch):
    choose = Cells._keys
    monkeypatch.setattr(
        Cells,
        "_keys",
        lambda self, event: choose(self, event)[: -1 if event else None] or choose(self, event),
    )
