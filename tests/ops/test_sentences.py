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
    ("ko", '"어디 가요?" 하고 물었다.| 정말 맛있었습니다...| 다시 가고 싶은 곳.| 내일 간다.'),
    ("pl", "Mieszka przy ul. Długiej od 1990 r. i nie chce się przenieść.| To jest jego dom."),
    ("cs", "Most je dlouhý, tzv. Karlův most je však delší.| Stojí tu od 14. století."),
    ("sl", "To je zapisal mag. Novak, ki je bil tam, na str. 12.| Potem je odšel."),
    ("uk", "Він живе на вул. Шевченка, що біля порту.| Це його дім."),
    ("ro", "Ieri a venit dl. Popescu și a citit alin. 2 din lege.| Apoi a plecat."),
    ("hu", "A híd 1999. május 3-án nyílt meg, és ifj. Kovács is ott volt.| Nem esett."),
    (
        "el",
        "Πού είναι το λιμάνι;| Το πλοίο φεύγει στις οκτώ.| Ο κ. Νίκου ρώτησε «πότε;» και έφυγε.",
    ),
    ("el", "Πού είναι\u037e| Εδώ."),
    ("tr", "Ayrıntılar için bkz. Liman Raporu.| Kale II. Mehmet döneminde yapıldı."),
    ("sv", "Vi såg bl.a. Lund och det var inte allt.| Nog är det det.| Men vi åkte hem."),
    (
        "da",
        "Det koster 40 kr. for hver, og jeg så bl.a. Odense.| Vi blev nummer 3.| Holdet jublede.",
    ),
    ("nb", "Jeg kom 17. mai og så bl.a. Bergen.| Det var ikke kaldt."),
    ("fi", "Hän kävi mm. Turussa ja oli siellä 3. päivänä.| Se oli hyvä matka."),
    ("et", "Ta sündis 1999. aastal ja elas nt. Tartus, kus on ülikool.| See oli ammu."),
    ("he", "הגיע פרופ. כהן אל הנמל.| האם הוא נשאר?| לא."),
    ("fa", "کشتی به بندر رسید.| آیا او آمد؟| نه."),
    ("id", "Dia tinggal di Jl. Merdeka dengan Ir. Santoso.| Mereka bekerja di pelabuhan."),
    # Law and science
    (
        "en",
        "The claim fails under Fed. R. Civ. P. 12(b)(6).| The court said so in Marlow v. Tenby"
        " Corp., 512 F. Supp. 2d 101 (S.D.N.Y. 2007).| We affirm.",
    ),
    ("en", "It is barred by Tex. Civ. Code Ann. § 16.| See id. at 4.| Id.| Marlow disagrees."),
    ("en", "Relief lies under Fed.R.Crim.P. 33 alone; In re Tenby agrees."),
    ("en", "The cells lacked protein kinase C.| Growth stopped within a day."),
    ("en", "They met the physicist J. Okafor and Henry V. Marlow at noon."),
    (
        "en",
        "Leaves had Xanthomonas campestris pv. vesicatoria in June.| Lesions formed.",
    ),
    ("en", "Add the dil. acid slowly.| It fumes."),
    # Lists, names and quotations
    ("en", "a. Rinse the filter| b. Dry the housing| c. Close the lid"),
    ("en", "• 4. Rinse the filter| • 5. Dry the housing"),
    ("en", "Home • News • Contact"),
    ("en", "We watched Jeopardy! with the neighbours.| They won."),
    ("en", "She joined Yahoo! Finance in May.| We saw Oklahoma! twice."),
    ("en", '"The tide [...] came early [...]" (Quill 12).'),
    ("en", 'He wrote, "It came early." (Quill 12).| Nobody believed it.'),
    ("en", "The rule binds . . . Congress alone. . . .| It binds no court."),
    ("zh", "他说 ： “ 船明天出发 。 ”|大家都很高兴。"),
    ("ja", "「 船は明日出ます 。 」|皆が喜んだ。"),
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


@pytest.mark.parametrize("rows", [["89\t82\t100", "76\t89\t33"] * 3, ["name\tberth", "ada\tnorth"]])
def test_each_row_of_a_table_with_tabs_stands_alone(rows):
    assert rb.sentences("\n".join(["Boats", *rows])) == ["Boats", *rows]
    assert len(rb.sentences("\ufeff" + "\n".join(rows))) == len(rows)


@pytest.mark.parametrize(
    "text", ["1.\tDues rise for\n\tall boats.", "Dues rise for\t\nall boats in\t\nMay."]
)
def test_tabs_at_the_edge_of_wrapped_lines_make_no_table(text):
    assert rb.sentences(text) == [text]
