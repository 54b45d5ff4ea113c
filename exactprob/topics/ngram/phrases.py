PHRASES = {
    # The statement.
    "corpus": ("Corpus", "Korpus"),
    "test": ("Test text", "Testtext"),
    "running_text": ("{title}: {text}", "{title}: {text}"),
    "corpus_not_shown": (
        "The corpus has {sentences} sentences with {words} words.",
        "Das Korpus hat {sentences} Sätze mit {words} Wörtern.",
    ),
    "test_not_shown": (
        "The test text has {sentences} sentences with {words} words.",
        "Der Testtext hat {sentences} Sätze mit {words} Wörtern.",
    ),
    "order_1": ("unigram", "Unigramm"),
    "order_2": ("bigram", "Bigramm"),
    "order_3": ("trigram", "Trigramm"),
    "order_n": ("{order}-gram", "{order}-Gramm"),
    "unsmoothed": (
        "Use a {model} model without smoothing.",
        "Verwendet wird ein {model}-Modell ohne Glättung.",
    ),
    "smoothed": (
        "Use a {model} model with add-{alpha} smoothing.",
        "Verwendet wird ein {model}-Modell mit Add-{alpha}-Glättung.",
    ),
    "interpolated": (
        "Interpolate with the weights {weights}.",
        "Interpoliert wird mit den Gewichten {weights}.",
    ),
    "padded": ("Each sentence starts with {count} marks <s>.", "Jeder Satz beginnt mit {count} Marken <s>."),
    "weight": ("{weight} for {model}s", "{weight} für {model}e"),
    "size_given": ("The vocabulary V has {size} words.", "Das Vokabular V hat {size} Wörter."),
    "vocabulary_is": ("The vocabulary V consists of {others}.", "Das Vokabular V besteht aus {others}."),
    "own_words": ("the words of the corpus", "den Wörtern des Korpus"),
    "further_words": ("{count} further words", "{count} weiteren Wörtern"),
    "unknown_words": ("An unknown word counts as {mark}.", "Ein unbekanntes Wort zählt als {mark}."),
    # The questions.
    "ask_sentence": (
        "Find the probability of the sentence {texts}.",
        "Welche Wahrscheinlichkeit hat der Satz {texts}?",
    ),
    "ask_perplexity": (
        "Find the perplexity of {texts}, counting </s> but not <s>.",
        "Wie groß ist die Perplexität von {texts}, wenn </s> mitzählt und <s> nicht?",
    ),
    "ask_perplexity_of_corpus": (
        "Find the perplexity of the corpus itself, counting </s> but not <s>.",
        "Wie groß ist die Perplexität des Korpus selbst, wenn </s> mitzählt und <s> nicht?",
    ),
    "ask_perplexity_of_test": (
        "Find the perplexity of the test text, counting </s> but not <s>.",
        "Wie groß ist die Perplexität des Testtexts, wenn </s> mitzählt und <s> nicht?",
    ),
    "ask_counts": (
        "Make a table of the {model} counts for the words {texts}.",
        "Gesucht ist die Tabelle der {model}-Anzahlen für die Wörter {texts}.",
    ),
    "ask_counts_of_corpus": (
        "Make a table of the {model} counts.",
        "Gesucht ist die Tabelle der {model}-Anzahlen.",
    ),
    # The working.
    "vocabulary_listed": (
        "The vocabulary is: {words}. So {size}.",
        "Das Vokabular ist: {words}. Also ist {size}.",
    ),
    "vocabulary_counted": (
        "With </s>, the vocabulary has {size} words.",
        "Mit </s> hat das Vokabular {size} Wörter.",
    ),
    "tokens": (
        "The corpus has {total} tokens, counting </s> but not <s>.",
        "Das Korpus hat {total} Token, wenn </s> mitzählt und <s> nicht.",
    ),
    "length": (
        "With </s>, there are {length} tokens to predict.",
        "Mit </s> sind {length} Token vorherzusagen.",
    ),
    "markov_1": (
        "Markov assumption: only the last word matters",
        "Markow-Annahme: nur das letzte Wort zählt",
    ),
    "markov_n": (
        "Markov assumption: only the last {count} words matter",
        "Markow-Annahme: nur die letzten {count} Wörter zählen",
    ),
    "frequency": ("relative frequency", "relative Häufigkeit"),
    "add": ("add-{alpha} smoothing", "Add-{alpha}-Glättung"),
    "counted": ("counts in the corpus", "Anzahlen im Korpus"),
    "counted_and_added": ("counts, with add-{alpha} smoothing", "Anzahlen, mit Add-{alpha}-Glättung"),
    "interpolation": ("interpolation", "Interpolation"),
    "own_order": (
        "Write {estimate} for the estimate from k-grams alone.",
        "{estimate} sei die Schätzung allein aus k-Grammen.",
    ),
    "unknown_word": ("unknown word", "unbekanntes Wort"),
    "counts_as_zero": (
        "An estimate whose history never occurs counts as 0.",
        "Eine Schätzung, deren Vorgeschichte nie vorkommt, zählt als 0.",
    ),
    "zero_factor": ("chain rule: one factor is 0", "Kettenregel: ein Faktor ist 0"),
    "cross_entropy": ("cross-entropy, in bits per token", "Kreuzentropie, in Bit pro Token"),
    "corner": ("history \\ next word", "Vorgeschichte \\ nächstes Wort"),
    "word": ("word", "Wort"),
    "history_unseen": (
        "“{history}” never occurs in the corpus, so without smoothing the estimate is 0/0",
        "„{history}“ kommt im Korpus nie vor, also ist die Schätzung ohne Glättung 0/0",
    ),
    "infinite": (
        "the text has probability 0, so its perplexity is infinite",
        "der Text hat die Wahrscheinlichkeit 0, also ist seine Perplexität unendlich",
    ),
    # A convention, and the mistakes.
    "with_start": ("{mark} counted in the vocabulary", "{mark} als Teil des Vokabulars"),
    "smoothing_omitted": ("leaving out the smoothing", "die Glättung weggelassen"),
    "adds_nothing": (
        "smoothing the counts but not their total",
        "die Anzahlen geglättet, ihre Summe aber nicht",
    ),
    "adds_once": (
        "smoothing the denominator once instead of once per word",
        "den Nenner einmal statt einmal pro Wort geglättet",
    ),
    "adds_tokens": (
        "taking the number of tokens for the size of the vocabulary",
        "die Zahl der Token als Größe des Vokabulars genommen",
    ),
    "end_not_in_vocabulary": ("leaving {mark} out of the vocabulary", "{mark} im Vokabular weggelassen"),
    "weights_reversed": (
        "taking the weights in reverse order",
        "die Gewichte in umgekehrter Reihenfolge genommen",
    ),
    "interpolation_omitted": ("leaving out the interpolation", "die Interpolation weggelassen"),
    "history_too_short": ("using one word of history too few", "ein Wort Vorgeschichte zu wenig verwendet"),
    "divided_by_word": (
        "dividing by the count of the word instead of that of its history",
        "durch die Anzahl des Wortes statt durch die seiner Vorgeschichte geteilt",
    ),
    "divided_by_all": ("dividing by the number of all tokens", "durch die Zahl aller Token geteilt"),
    "end_omitted": ("leaving out the factor for {mark}", "den Faktor für {mark} weggelassen"),
    "start_omitted": (
        "leaving out the factor for the first word",
        "den Faktor für das erste Wort weggelassen",
    ),
    "first_word_alone": (
        "taking the first word’s probability anywhere, not at the start",
        "die Wahrscheinlichkeit des ersten Wortes überall statt am Satzanfang genommen",
    ),
    "marks_omitted": ("leaving out both ends of the sentence", "Satzanfang und Satzende weggelassen"),
    "length_without_end": ("not counting {mark} in the length", "{mark} in der Länge nicht mitgezählt"),
    "length_with_start": ("counting <s> in the length", "<s> in der Länge mitgezählt"),
    "root_omitted": ("leaving out the root", "die Wurzel weggelassen"),
    "inverse_omitted": ("leaving out the minus in the exponent", "das Minus im Exponenten weggelassen"),
}
