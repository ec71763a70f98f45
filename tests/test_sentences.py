import pickle

import pandas as pd
import pytest
import rubricate as rb
from helpers import read_cases, write

# A bar marks each boundary.
MARKED = [
    ("en", "J. R. R. Tolkien lived in the U.S. for a day.| He left at 5 p.m. on Monday."),
    ("en", "It is sold in the U.S.| The price is $3.50.| See v2.1.3 at https://example.org/a.b."),
    ("en", '"Stop!" she said.| "Why?" John asked.| "Because."| He left.'),
    ("en", 'He said "it is open.| The rest follows.| It never closes.'),
    ("en", "It opens (see Fig. 3) at nine.| (Bring a coat.)| It is cold.[4]| We go."),
    ("en", "Wait... what was that?| Nothing!| Call fmt.Println or os.path.join."),
    ("en", "1) Rinse the jar| 2) Dry the lid| 3) Store it"),
    ("en", "1. Rinse the jar| 2. Dry the lid"),
    ("en", "Steps: 1. Rinse the jar.| 2. Dry the lid."),
    ("en", "# Notes|\nbring these:|\n- a coat that is long enough to\n  cover the knees|\n- boots"),
    ("en", "Tides|\n=====|\nthey turn at noon|\n\nand again at midnight"),
    ("en", "Dear Ada,|\nThe ferry is late."),
    (
        "en",
        "Acme Corp said its\nHarbour unit will close the yard in the spring and\nsell the land.",
    ),
    ("de", "Am 3. Oktober kam Dr. Weber, d. h. zu spät.| Das gilt z. B. für Abs. 2 Nr. 1."),
    ("de", "Die Frist läuft nach den Vorschriften dieses Gesetzes und der Anlage vom\n1. Juli an."),
    ("fr", "M. Dupont est venu.| « Où allez-vous ? » demanda-t-il.| « Ici. »| Il partit."),
    ("es", "La Sra. García vive en EE. UU. desde 2001.| ¿Por qué?| ¡No lo sé!"),
    ("it", "Il dott. Rossi legge l'art. 5 del codice.| Poi esce."),
    ("pt-BR", "O Sr. Silva mora na Av. Paulista.| Ele gosta."),
    ("dutch", "Dhr. Jansen komt o.a. uit Delft.| ,,Het regent.''| Hij blijft."),
    ("ru", "А. С. Пушкин родился в 1799 г. в Москве.| «Где ты?» — спросил он.| Тишина."),
    ("zh", "他问：“你去吗？”|我不知道。|“好！”他说。|《你好！世界》是一本书。"),
    ("ja", "「行きますか？」と彼は聞いた。|はい！|値は３．５です。"),
    ("hi", "डॉ. शर्मा आए।| क्या वे रुकेंगे?| नहीं.| वे गए॥"),
    ("ar", "وصل د. أحمد أمس.| هل سيبقى؟| نعم.|ذهب اليوم۔| انتهى"),
    ("cs", "Přijel 3. května.| Pak odjel."),
    ("hy", "Նա եկավ։| Մենք գնացինք։"),
    ("ko", "비가 온다.| 우리는 간다."),
]


@pytest.mark.parametrize("case", read_cases("sentences"), ids=lambda case: case["kind"])
def test_layout_case(case):
    assert rb.sentences(case["text"], language=case["lang"]) == case["sentences"]


@pytest.mark.parametrize(("language", "marked"), MARKED)
def test_boundaries_with_and_without_the_language(language, marked):
    text, expected = marked.replace("|", ""), [part.strip() for part in marked.split("|")]
    assert rb.sentences(text, language) == expected
    assert rb.sentences(text) == expected


def test_spans_count_code_points():
    assert rb.sentence_spans("  Go 🚲 now. Été.") == [(2, 11), (12, 16)]


@pytest.mark.parametrize(
    "unit", [".", '"', "a", ". ", "\n", "1) ", "a.\n", "。「", "( ", "1. A ", "-"]
)
def test_a_flood_loses_nothing(unit):
    text = unit * 3000  # longer than any rule looks
    assert "".join("".join(rb.sentences(text)).split()) == "".join(text.split())


def test_unknown_language():
    with pytest.raises(rb.RubricateError, match=r"language.*germn"):
        rb.sentences("Hallo.", "germn")


def test_own_abbreviations_reach_titles_and_survive_pickling():
    splitter = pickle.loads(pickle.dumps(rb.SentenceSplitter("en", {"Cmdt."})))
    text = "Ask Cmdt. Reyes today. She knows."
    assert rb.title(text) == "Ask Cmdt."
    assert rb.title(text, splitter=splitter) == "Ask Cmdt. Reyes today."


def test_learning_abbreviations():
    texts = [
        f"The wt. of crate {i} is low. We checked the wt. twice on that day." for i in range(60)
    ]
    splitter = rb.SentenceSplitter.learn(pd.Series([*texts, None]))
    assert "wt" in splitter.abbreviations
    assert splitter.tokenize("Note the wt. Smith gave. It is low.") == [
        "Note the wt. Smith gave.",
        "It is low.",
    ]


def test_as_the_tokenizer_of_an_nltk_corpus(tmp_path, monkeypatch):
    import nltk
    from nltk.corpus.reader import PlaintextCorpusReader

    write("corpus/a.txt", "Dr. Okafor came. She left.\n\nDone.")
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])
    splitter = rb.SentenceSplitter("english")
    reader = PlaintextCorpusReader(str(tmp_path / "corpus"), r".*\.txt", sent_tokenizer=splitter)
    assert [sentence[0] for sentence in reader.sents()] == ["Dr", "She", "Done"]
    assert list(splitter.span_tokenize("One. Two.")) == [(0, 4), (5, 9)]


def test_explode():
    frame = pd.Series(["Été. Two.", None, "", "Three"], list("aabc")).rb.sentences(explode=True)
    assert frame.reset_index().to_numpy().tolist() == [
        ["a", "Été.", 0, 4],
        ["a", "Two.", 5, 9],
        ["c", "Three", 0, 5],
    ]
    assert pd.Series([], dtype=object).rb.sentences(explode=True).shape == (0, 3)
