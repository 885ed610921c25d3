import random

from cauterule_packs.cues import Cues


def test_it_finds_what_a_search_for_each_word_finds():
    chance, letters = random.Random(1), "ab.*\\ \n\0é✖\ud83d"

    def text(longest):
        return "".join(chance.choices(letters, k=chance.randrange(longest)))

    for _ in range(200):
        words = [text(4) for _ in range(chance.randrange(8))]
        cues = Cues(words)
        for each in (text(30) for _ in range(5)):
            assert cues.found_in(each) == [word for word in words if word in each]
