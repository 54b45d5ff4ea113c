import pytest

from exactprob import NaiveBayes

FILMS = """
Type    Length  Rating  Liked
Comedy  Short   7.2     Yes
Drama   Medium  9.3     Yes
Comedy  Medium  5.1     No
Drama   Long    6.9     No
Drama   Medium  8.3     Yes
Drama   Short   4.5     No
Comedy  Short   8.0     Yes
Drama   Medium  7.5     Yes
"""
# Manning, Raghavan and Schütze, Introduction to Information Retrieval, tables 13.1 and 13.2
CHINA = {
    "text": ["Chinese Beijing Chinese", "Chinese Chinese Shanghai", "Chinese Macao", "Tokyo Japan Chinese"],
    "c": ["china", "china", "china", "other"],
}


@pytest.fixture
def films():
    return lambda **keys: NaiveBayes(**{"data": FILMS, "target": "Liked", "gaussian": ["Rating"], **keys})


@pytest.fixture
def china():
    return lambda **keys: NaiveBayes(
        **{"data": CHINA, "target": "c", "words": "text", "smoothing": 1, **keys}
    )
