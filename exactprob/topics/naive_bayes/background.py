"""What stands before a derivation: the counts that it uses, and the conventions that it follows."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from exactprob.core.derivation.blocks import Block, Grid, Note
from exactprob.core.expr.boxes import atoms
from exactprob.core.expr.domains import Variable
from exactprob.core.expr.events import Has, In, Is, Prob, Var, variables_in
from exactprob.core.expr.nodes import Expr, Relation, Sym, decimal, label, relation, walk
from exactprob.core.phrase import Phrase, Words, say
from exactprob.topics.naive_bayes import scoring
from exactprob.topics.naive_bayes.counts import Count, shown_count
from exactprob.topics.naive_bayes.evidence import allowed_values
from exactprob.topics.naive_bayes.parameters import Fitted, Parameters
from exactprob.topics.naive_bayes.smoothing import AddAlpha
from exactprob.topics.naive_bayes.tokens import UNKNOWN

MOST_TABLES = 8  # more features share one table, which has only the counts in use
MOST_ROWS = 12  # a feature with more values shows only those in use
MOST_WORDS = 30  # in a list or a table


def class_name(chosen: Is) -> Expr:
    return chosen if chosen.var.domain.is_event else label(chosen.value)


def in_full(event: Expr) -> Expr:
    """With the variable's name even in the short notation, as a sentence needs it."""
    return replace(event, bare=False) if isinstance(event, Is) else event


def some(members: Sequence[Words], most: int) -> Words:
    """A list in words, with a count in place of its end when it is long."""
    if len(members) <= most:
        return tuple(members)
    return (*members[: most - 1], say("naive_bayes.more", count=len(members) - most + 1))


@dataclass(frozen=True)
class Background:
    model: Parameters
    classes: tuple[Is, ...]
    unlabelled: int = 0  # rows that were left out for lack of a class

    def conventions(self, features: Sequence[str], with_prior: bool = True) -> list[Block]:
        """One sentence for each convention that bears on these features."""
        sentences = list(self._of_likelihoods(features))
        if with_prior and isinstance(self.model, Fitted):
            sentences.append(self._of_prior())
        if self.unlabelled:
            target = (self.model.roles.target,)
            sentences.append(say("common.rows_left_out", count=self.unlabelled, variables=target))
        return [Note(sentence, once=True) for sentence in sentences]

    def class_names(self) -> list[Block]:
        """The names that a decision uses, where the class is an event."""
        if not self.classes[0].var.domain.is_event:
            return []
        return [
            Note(say("naive_bayes.event_classes", true=self.classes[0], false=self.classes[1]), once=True)
        ]

    def _of_likelihoods(self, features: Sequence[str]) -> Iterator[Phrase]:
        model = self.model
        roles, options, smoothing = model.roles, model.options, model.options.smoothing
        if roles.words in features:
            yield say(f"naive_bayes.model_{options.word_model}")
            if options.tokeniser.lowercase:
                yield say("naive_bayes.lowercase")
            if options.tokeniser.punctuation != "keep":
                yield say(f"naive_bayes.punctuation_{options.tokeniser.punctuation}")
            yield say(f"naive_bayes.unknown_{options.unknown_words}", token=Has(UNKNOWN))
        if not isinstance(model, Fitted):
            return
        if normal := [name for name in roles.gaussian if name in features]:
            yield say(
                f"naive_bayes.gaussian_{options.variance}",
                features=some(list(map(_named, roles.gaussian)), 6),
            )
            if options.variance_floor:
                yield say("naive_bayes.floor", floor=decimal(options.variance_floor))
        if len(normal) == len(features):
            return
        if smoothing.is_off:
            yield say("naive_bayes.unsmoothed")
        elif isinstance(smoothing, AddAlpha):
            yield say("naive_bayes.smoothed", alpha=smoothing.alpha)
        else:
            m, p = relation(Sym("m"), "=", smoothing.m), smoothing.p and relation(Sym("p"), "=", smoothing.p)
            yield say("naive_bayes.m_given", m=m, p=p) if p else say("naive_bayes.m_uniform", m=m, p=Sym("p"))

    def _of_prior(self) -> Phrase:
        options = self.model.options
        if options.prior is not None:
            priors = tuple(relation(Prob(c), "=", options.prior[c.value]) for c in self.classes)
            return say("naive_bayes.prior_given", priors=priors)
        if options.prior_smoothing.is_off:
            return say("naive_bayes.prior_plain")
        return say("naive_bayes.prior_smoothed", alpha=options.prior_smoothing.alpha)

    def blocks(self, event: Expr, classes: Sequence[Is], with_prior: bool = True) -> list[Block]:
        """The tables and notes for a derivation about this event, which works out these classes."""
        model = self.model
        texts = [n.value for n in walk(event) if isinstance(n, Is) and n.var.name == model.roles.words]
        words = [node.word for node in walk(event) if isinstance(node, Has)]
        features = [var.name for var in variables_in(event) if var.name != model.roles.target]
        features += [model.roles.words] if model.roles.words and words else []
        words += [word for text in texts for word in model.options.tokeniser(text)]
        notes = self.conventions(features, with_prior)
        if model.roles.words in features and isinstance(model, Fitted):
            notes.append(Note(self._vocabulary(), once=True))
        if unknown := [Has(word) for word in dict.fromkeys(words) if word not in model.vocabulary]:
            notes.append(
                Note(say("naive_bayes.unknown", words=some(unknown, 6), count=len(unknown)), once=True)
            )
        if not isinstance(model, Fitted):
            return notes
        categories = [name for name in features if name in model.domains and name != model.roles.words]
        grids = list(self._categories(model, event, categories, classes))
        if model.roles.words in features and (
            model.options.is_bernoulli or not words or any(scoring.known_as(model, word) for word in words)
        ):
            grids.append(self._words(model, words, classes, has_document=bool(texts)))
        sizes = tuple(shown_count(model.counts.classes[chosen.value]) for chosen in classes)
        is_evident = len(classes) == len(self.classes) and any(
            grid.footer and grid.footer[1:] == sizes and grid.header[0] != say("naive_bayes.word_counts")
            for grid in grids
        )
        if with_prior and model.options.prior is None and not is_evident:
            notes.append(Note(self._class_sizes(model, classes), once=True))
        return [*grids, *notes, *self._missing(model, features)]

    def table(self, feature: str, classes: Sequence[Is]) -> Grid:
        assert isinstance(self.model, Fitted)
        table = self.model.counts.tables[feature]
        rows = [(label(value), [table.cells[c.value][value] for c in classes]) for value in table.values]
        return _grid(_named(feature), classes, rows, (Sym("Sigma"), [table.totals[c.value] for c in classes]))

    def _categories(
        self, model: Fitted, event: Expr, features: Sequence[str], classes: Sequence[Is]
    ) -> Iterator[Grid]:
        whole = [name for name in features if len(model.domains[name]) <= MOST_ROWS]
        whole = whole if len(features) <= MOST_TABLES else []
        yield from (self.table(name, classes) for name in whole)
        rows: dict[Expr, tuple[Words, ...]] = {}
        events = (atom for atom in atoms(event) if isinstance(atom, Is | In | Relation))
        for var, values in filter(None, map(allowed_values, events)):
            for value in values[:MOST_ROWS] if var.name in features and var.name not in whole else ():
                table = model.counts.tables[var.name]
                pairs = ((table.cells[c.value][value], table.totals[c.value]) for c in classes)
                rows[Is(var, value)] = tuple(
                    say("naive_bayes.out_of", count=shown_count(count), total=shown_count(size))
                    for count, size in pairs
                )
        if rows:
            body = tuple((name, *cells) for name, cells in rows.items())
            yield Grid(
                ("", *map(class_name, classes)), body[:MOST_WORDS] + _dots(len(body), classes), once=True
            )

    def _words(self, model: Fitted, words: Sequence[str], classes: Sequence[Is], has_document: bool) -> Grid:
        table, is_bernoulli = model.counts.tables[model.roles.words or ""], model.options.is_bernoulli
        used = list(dict.fromkeys(filter(None, (scoring.known_as(model, word) for word in words))))
        if len(model.vocabulary) <= (MOST_WORDS if is_bernoulli and has_document else MOST_ROWS):
            used = list(dict.fromkeys((*model.vocabulary, *used)))
        rows: list[tuple[Words, list[Count]]] = [
            (word, [table.cells[c.value][word] for c in classes]) for word in used[:MOST_WORDS]
        ]
        totals = [table.totals[c.value] for c in classes]
        if is_bernoulli:
            grid = _grid(
                say("naive_bayes.documents_with"), classes, rows, (say("naive_bayes.documents"), totals)
            )
            return Grid(grid.header, grid.rows + _dots(len(used), classes), grid.footer, once=True)
        others = [size - sum(counts[place] for _, counts in rows) for place, size in enumerate(totals)]
        rows += [(say("naive_bayes.other_words"), others)] if any(others) else []
        return _grid(say("naive_bayes.word_counts"), classes, rows, (Sym("Sigma"), totals))

    def _class_sizes(self, model: Fitted, classes: Sequence[Is]) -> Phrase:
        sizes = model.counts.classes
        shares = tuple(
            say(
                "naive_bayes.rows_with",
                size=shown_count(sizes[c.value]),
                count=int(sizes[c.value] == 1),
                chosen=in_full(c),
            )
            for c in classes
        )
        return say("naive_bayes.of_rows", total=shown_count(sum(sizes.values())), shares=shares)

    def _vocabulary(self) -> Phrase:
        words = tuple(self.model.vocabulary)
        if not MOST_ROWS < len(words) <= MOST_WORDS or self.model.options.is_bernoulli:
            return say("naive_bayes.vocabulary_size", count=len(words))
        return say("naive_bayes.vocabulary", count=len(words), words=tuple(map(Has, words)))

    def _missing(self, model: Fitted, features: Sequence[str]) -> Iterator[Note]:
        counts = model.counts
        present = {name: sum(own.size for own in found.values()) for name, found in counts.moments.items()}
        present |= {name: sum(table.totals.values()) for name, table in counts.tables.items()}
        size = sum(counts.classes.values())
        lacking = [name for name in present if name != model.roles.words and present[name] < size]
        if not set(lacking).isdisjoint(features):
            yield Note(say("naive_bayes.missing", features=some(lacking, 6)), once=True)


def _named(feature: str) -> Var:
    """Printed as in a formula."""
    return Var.of(Variable(feature, None))


def _grid(
    corner: Words,
    classes: Sequence[Is],
    rows: Sequence[tuple[Words, Sequence[Count]]],
    footer: tuple[Words, Sequence[Count]],
) -> Grid:
    *body, last = ((name, *map(shown_count, counts)) for name, counts in (*rows, footer))
    return Grid((corner, *map(class_name, classes)), tuple(body), last, once=True)


def _dots(members: int, classes: Sequence[Is]) -> tuple[tuple[Words, ...], ...]:
    """A closing row for a table that leaves some members out."""
    return (("…",) * (len(classes) + 1),) if members > MOST_WORDS else ()
