"""What stands before a derivation: the counts that it uses, and the conventions that it follows."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from exactprob.core.derivation.blocks import Block, Grid, Note
from exactprob.core.expr.boxes import atoms
from exactprob.core.expr.domains import Variable
from exactprob.core.expr.events import Has, In, Is, Prob, Var, variables_in
from exactprob.core.expr.nodes import Expr, Relation, Sym, decimal, label, relation, total
from exactprob.core.expr.walking import walk
from exactprob.core.phrase import Claim, Phrase, Words, say
from exactprob.topics.naive_bayes import terms
from exactprob.topics.naive_bayes.evidence import allowed_values
from exactprob.topics.naive_bayes.fitting import scoring
from exactprob.topics.naive_bayes.fitting.counts import shown_count
from exactprob.topics.naive_bayes.fitting.parameters import Fitted, Parameters
from exactprob.topics.shared.smoothing import AddAlpha
from exactprob.topics.shared.tokens import UNKNOWN

MOST_TABLES = 8  # more features share one table, which has only the counts in use
MOST_ROWS = 12  # a feature with more values shows only those in use
MOST_WORDS = 30  # in a list or a table
_WORD = say("naive_bayes.word_counts")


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
            elif any(map(model.is_at_floor, normal)):
                yield say("naive_bayes.weka_floor")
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
            return say("naive_bayes.prior_plain", rows=self.noun("rows"))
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
        if model.roles.words in features:
            notes += self._about_words(words)
        if not isinstance(model, Fitted):
            return notes
        categories = [name for name in features if name in model.domains and name != model.roles.words]
        grids = list(self._categories(model, event, categories, classes))
        if model.roles.words in features and (
            model.options.is_bernoulli or not words or any(scoring.known_as(model, word) for word in words)
        ):
            grids.append(self.words(model, words, classes, has_document=bool(texts)))
        if with_prior and model.options.prior is None and not self._show_class_sizes(model, grids):
            notes.append(self.class_sizes(model, classes))
        return [*grids, *notes, *self._missing(model, features)]

    def _show_class_sizes(self, model: Fitted, grids: Sequence[Grid]) -> bool:
        """Whether the last row of one of the tables gives the number of rows of every class."""
        sizes = [shown_count(model.counts.classes[chosen.value]) for chosen in self.classes]
        footers = (grid.footer or () for grid in grids if grid.header[0] != self._corner(_WORD))
        return any([cell.shown for cell in row if isinstance(cell, Claim)] == sizes for row in footers)

    def _corner(self, rows: Words) -> Phrase:
        return say("common.corner", rows=rows, columns=self.classes[0].var)

    def table(self, feature: str, classes: Sequence[Is]) -> Grid:
        assert isinstance(self.model, Fitted)
        model, var = self.model, _named(feature)
        values = model.counts.tables[feature].values
        counts = {value: [_count(model, Is(var, value), c) for c in classes] for value in values}
        totals = [_total(model, feature, c) for c in classes]
        return Grid(
            (self._corner(var), *map(_heading, classes)),
            tuple((label(value), *line) for value, line in counts.items()),
            (Sym("Sigma"), *totals),
            once=True,
        )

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
                finding = Is(var, value)
                rows[finding] = tuple(
                    say(
                        "naive_bayes.out_of",
                        count=_count(model, finding, c),
                        total=_total(model, var.name, c),
                    )
                    for c in classes
                )
        if rows:
            body = tuple((name, *cells) for name, cells in rows.items())
            yield Grid(
                (self.classes[0].var, *map(_heading, classes)),
                body[:MOST_WORDS] + _dots(len(body), classes),
                once=True,
            )

    def words(self, model: Fitted, words: Sequence[str], classes: Sequence[Is], has_document: bool) -> Grid:
        feature, is_bernoulli = model.roles.words or "", model.options.is_bernoulli
        used = list(dict.fromkeys(filter(None, (scoring.known_as(model, word) for word in words))))
        if len(model.vocabulary) <= (MOST_WORDS if is_bernoulli and has_document else MOST_ROWS):
            used = list(dict.fromkeys((*model.vocabulary, *used)))
        shown = used[:MOST_WORDS]
        rows: tuple[tuple[Words, ...], ...]
        rows = tuple((word, *(_count(model, Has(word), c) for c in classes)) for word in shown)
        names, totals = list(map(_heading, classes)), [_total(model, feature, c) for c in classes]
        if is_bernoulli:
            return Grid(
                (self._corner(say("naive_bayes.documents_with")), *names),
                rows + _dots(len(used), classes),
                (say("naive_bayes.documents"), *totals),
                once=True,
            )
        others = [_other_words(model, shown, c) for c in classes]
        if any(count.shown != shown_count(0) for count in others):
            rows += ((say("naive_bayes.other_words"), *others),)
        return Grid((self._corner(_WORD), *names), rows, (Sym("Sigma"), *totals), once=True)

    def class_sizes(self, model: Fitted, classes: Sequence[Is]) -> Note:
        sizes = model.counts.classes
        shares = tuple(
            say(
                "naive_bayes.rows_with",
                size=Claim(terms.class_size(c), shown_count(sizes[c.value])),
                count=int(sizes[c.value] == 1),
                chosen=in_full(c),
            )
            for c in classes
        )
        every = Claim(terms.ALL_ROWS, shown_count(sum(sizes.values())))
        return Note(say("naive_bayes.of_rows", total=every, rows=self.noun("rows"), shares=shares), once=True)

    def remarks(self, model: Fitted, features: Sequence[str]) -> list[Block]:
        """What a reader needs to find the denominators of these features."""
        about_words = self._about_words(()) if model.roles.words in features else ()
        return [*about_words, *self._missing(model, features)]

    def noun(self, form: str) -> Phrase:
        """What the rows are called, as one "row" or as "rows"."""
        return say(f"naive_bayes.{'document' if self.model.roles.words else 'example'}_{form}")

    def _about_words(self, words: Sequence[str]) -> Iterator[Note]:
        if isinstance(self.model, Fitted):
            yield Note(self._vocabulary(), once=True)
        if unknown := [Has(word) for word in dict.fromkeys(words) if word not in self.model.vocabulary]:
            yield Note(say("naive_bayes.unknown", words=some(unknown, 6), count=len(unknown)), once=True)

    def _vocabulary(self) -> Phrase:
        words = tuple(self.model.vocabulary)
        size = Claim(terms.VOCABULARY_SIZE, len(words))
        if not MOST_ROWS < len(words) <= MOST_WORDS or self.model.options.is_bernoulli:
            return say("naive_bayes.vocabulary_size", size=size, count=len(words))
        return say("naive_bayes.vocabulary", size=size, words=tuple(map(Has, words)))

    def _missing(self, model: Fitted, features: Sequence[str]) -> Iterator[Note]:
        counts = model.counts
        present = {name: sum(own.size for own in found.values()) for name, found in counts.moments.items()}
        present |= {name: sum(table.totals.values()) for name, table in counts.tables.items()}
        size = sum(counts.classes.values())
        lacking = [name for name in present if name != model.roles.words and present[name] < size]
        if not set(lacking).isdisjoint(features):
            yield Note(say("naive_bayes.missing", features=some(lacking, 6)), once=True)


def _heading(chosen: Is) -> Expr:
    return label(chosen.value)


def _named(feature: str) -> Var:
    """A feature's name, printed as in a formula."""
    return Var.of(Variable(feature, None))


def _count(model: Fitted, finding: Is | Has, chosen: Is) -> Claim:
    if isinstance(finding, Has):
        feature, value = model.roles.words or "", finding.word
    else:
        feature, value = finding.var.name, finding.value
    count = model.counts.tables[feature].cells[chosen.value][value]
    return Claim(terms.count_of(finding, chosen), shown_count(count))


def _total(model: Fitted, feature: str, chosen: Is) -> Claim:
    count = model.counts.tables[feature].totals[chosen.value]
    return Claim(terms.total_of(_named(feature), chosen), shown_count(count))


def _other_words(model: Fitted, words: Sequence[str], chosen: Is) -> Claim:
    """How many words of the class are none of these."""
    feature = model.roles.words or ""
    table = model.counts.tables[feature]
    count = table.totals[chosen.value] - sum(table.cells[chosen.value][word] for word in words)
    listed = total(terms.count_of(Has(word), chosen) for word in words)
    return Claim(terms.total_of(_named(feature), chosen) - listed, shown_count(count))


def _dots(members: int, classes: Sequence[Is]) -> tuple[tuple[Words, ...], ...]:
    """A closing row for a table that leaves some members out."""
    return (("…",) * (len(classes) + 1),) if members > MOST_WORDS else ()
