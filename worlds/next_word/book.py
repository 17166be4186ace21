"""The golem's book: the starter sentences in the team's language, and then the team's own."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise

from golem_mod.errors import GolemError
from golem_mod.learning.word_model import STOP, Sentence
from golem_mod.message import HIDDEN, Msg, Private
from golem_mod.words import ENGLISH, Language

from . import reading
from .reading import Text

MOST_OWN = 8  # sentences
LONGEST = 10  # words in a sentence
CHOICES = 3  # in the guessing game


@dataclass(frozen=True, eq=False)
class Book:
    """`book_of` gives the same one for the same text, so caches need not compare their words."""

    starter: Text
    own: Text

    @cached_property
    def words(self) -> tuple[str, ...]:
        """By number. The first is the stop."""
        return (".", *reading.different(self.starter + self.own))

    @cached_property
    def starter_words(self) -> range:
        return range(1, 1 + len(reading.different(self.starter)))

    @cached_property
    def sentences(self) -> tuple[Sentence, ...]:
        numbers = {word: number for number, word in enumerate(self.words)}
        return tuple(tuple(numbers[word] for word in each) for each in self.starter + self.own)

    @cached_property
    def starters(self) -> tuple[Sentence, ...]:
        return self.sentences[: len(self.starter)]

    @cached_property
    def longest(self) -> int:
        return max(map(len, self.sentences))

    @cached_property
    def pairs(self) -> frozenset[tuple[int, int]]:
        """The words that stand side by side somewhere."""
        return frozenset(pair for each in self.sentences for pair in pairwise((STOP, *each, STOP)))

    @cached_property
    def gap(self) -> int:
        """The place in a starter sentence where there are most different words to guess among."""
        return max(range(1, LONGEST), key=lambda place: len(self.words_at(place)))

    @property
    def room(self) -> int:
        """For words that it does not have yet."""
        return max(0, reading.MOST_WORDS - len(self.words[1:]))

    def words_at(self, place: int) -> list[int]:
        return sorted({each[place] for each in self.starters if len(each) > place})

    def has(self, tale: Sentence) -> bool:
        """A tale that was cut off before its stop is in no book."""
        return tale[-1] == STOP and tale[:-1] in self.sentences

    def is_fluent(self, tale: Sentence) -> bool:
        return self.pairs.issuperset(pairwise((STOP, *tale)))

    def nearest(self, tale: Sentence) -> tuple[Sentence, Sentence]:
        """The sentence that goes along with a tale for longest, and the words that they share."""
        for length in range(len(tale), 0, -1):
            for sentence in self.sentences:
                if (*sentence, STOP)[:length] == tale[:length]:
                    return sentence, sentence[:length]
        return max(self.sentences, key=lambda each: len(set(each) & set(tale))), ()

    def word(self, number: int) -> Msg | Private:
        if number == STOP:
            return Msg("next-word.stop")
        return Private(self.words[number], self._in_public(number))

    def quote(self, said: Sentence) -> Private:
        """Strangers see none of the team's own sentences, and none of its own words in others."""
        said = tuple(word for word in said if word != STOP)
        text = " ".join(self.words[word] for word in said)
        if said in self.sentences and said not in self.starters:
            return Private(text)
        return Private(text, " ".join(map(self._in_public, said)))

    def _in_public(self, number: int) -> str:
        return self.words[number] if number in self.starter_words else HIDDEN


@lru_cache(maxsize=128)
def book_of(starter: Text, own: Text = ()) -> Book:
    return Book(starter, own)


@lru_cache(maxsize=32)
def starter_in(language: Language = ENGLISH) -> Text:
    """A teacher can edit a translation, so one that cannot be played gives way to the English."""
    text = language.text("next-word.starter")
    spelled = [word for line in text.splitlines() for word in reading.split(line, {})]
    starter = reading.read(text, known=spelled)
    return starter if language is ENGLISH or _can_be_played(starter) else starter_in(ENGLISH)


def with_sentence(book: Book, typed: str) -> Text:
    """The team's own sentences, with this one added."""
    sentences = reading.read(" ".join(typed.split()), known=book.words[1:])
    reading.check(sentences)
    if len(sentences[0]) > LONGEST:
        raise GolemError("next-word.problem.long-sentence", words=len(sentences[0]), most=LONGEST)
    if len(book.own) >= MOST_OWN:
        raise GolemError("next-word.problem.full", most=MOST_OWN)
    # A change of language may have taken the book past its limit, as it removes nothing.
    reading.check(book.starter + book.own + sentences, most=len(book.words[1:]) + book.room)
    return book.own + sentences


def _can_be_played(starter: Text) -> bool:
    try:
        reading.check(starter)
    except GolemError:
        return False
    book = book_of(starter)
    return book.longest <= LONGEST and len(book.words_at(book.gap)) >= CHOICES
