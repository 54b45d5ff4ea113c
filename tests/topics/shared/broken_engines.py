from exactprob.core.derivation import laws


def break_the_statement_of_bayes_law(monkeypatch):
    stated = laws.bayes
    monkeypatch.setattr(laws, "bayes", lambda cause, evidence: stated(evidence, cause))
