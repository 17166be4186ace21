"""The worksheet's exercises, found afresh in the starter sentences of each language."""

from collections import Counter
from itertools import pairwise, permutations

from golem_mod.scenes.blueprints import picture

from .book import starter_in as starter_in
from .reading import Text

GOLEM = picture("small-cheer")
MOST_BARS = 5


def commonest(book: Text) -> str:
    """Of the words that another word follows."""
    return Counter(word for sentence in book for word in sentence[:-1]).most_common(1)[0][0]


def followers(book: Text) -> list[str]:
    word = commonest(book)
    found = [after for sentence in book for before, after in pairwise(sentence) if before == word]
    return list(dict.fromkeys(found))[:MOST_BARS]


def to_mark(book: Text) -> Text:
    """Two sentences of the book, among two that are joined from its pieces."""
    joined = [
        first[:place] + second[second.index(word) :]
        for first, second in permutations(book, 2)
        for place, word in enumerate(first)
        if word in second
    ]
    made_up = [each for each in joined if each not in book and len(each) <= max(map(len, book))]
    first, others = made_up[:1], made_up[1:]
    return (*first, book[len(book) // 2], book[-2], *others[-1:])
