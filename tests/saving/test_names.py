"""Saving under a name of the user's choosing."""

from pathlib import Path

import pandas as pd
import pytest
import rubricate as rb


def saved(frame, **options):
    paths = frame.rb.save("named", **{"name": "{title}{suffix}"} | options).path
    assert [Path(path).read_text() for path in paths] == frame.content.tolist()
    return [Path(path).relative_to(Path("named").absolute()).as_posix() for path in paths]


def titled(*titles, reference="in/scan.pdf"):
    contents = [f"Copy {number}" for number in range(len(titles))]
    return pd.DataFrame({"title": titles, "content": contents, "reference": reference})


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Study: ISO/IEC 5230", "Study - ISO-IEC 5230.pdf"),
        ("../../dues", "dues.pdf"),
        ('Is "tea"\n\tdue?', "Is 'tea' due.pdf"),
        ("-rf", "rf.pdf"),
        ("Dues rise.", "Dues rise.pdf"),
        ("nul", "_nul.pdf"),
        ("a\u202egpj", "a gpj.pdf"),
        ("{suffix}", "{suffix}.pdf"),
        ("港" * 300, "港" * 66 + ".pdf"),
        ("???", "scan.pdf"),
        (None, "scan.pdf"),
    ],
)
def test_a_value_is_one_readable_part_of_a_name(title, name):
    assert saved(titled(title)) == [name]


def test_equal_names_are_set_apart_and_stay():
    frame = titled("Chart", "Chart", "chart")
    names = saved(frame)
    assert [name[:6] for name in names] == ["Chart.", "Chart~", "chart~"]
    assert saved(frame[::-1]) == names[::-1]


def test_the_templates_own_slashes_make_folders():
    frame = titled("a/b", reference="https://example.org/x/Caf%C3%A9.html?y=1.2").assign(year=2031)
    assert saved(frame, name="{year}/{stem} {title}{suffix}") == ["2031/Café a-b.html"]


def test_a_name_needs_no_reference():
    assert saved(titled("Dues").drop(columns="reference"), name="{title}.txt") == ["Dues.txt"]
    with pytest.raises(rb.RubricateError, match="has no value"):
        saved(titled(None).drop(columns="reference"))


@pytest.mark.parametrize(
    "name", ["../{title}", "/{title}", "{title", "a:{title}", "{}", "", "a//b"]
)
def test_a_template_stays_below_the_folder(name):
    with pytest.raises(rb.RubricateError, match=r"^name: "):
        rb.SaveDocument("named", name=name)


def test_a_run_names_copies_by_their_titles():
    Path("site").mkdir()
    Path("site/0017.html").write_text("<h1>Dues</h1><p>They rise.")
    steps = [rb.TitleGenerator(to_field="title"), rb.SaveDocument("named", name="{title}{suffix}")]
    rb.Pipeline.from_string(rb.Pipeline(steps).to_string("xml")).run("site", to="out")
    assert Path("named/Dues.html").read_text() == "<h1>Dues</h1><p>They rise."


@pytest.mark.parametrize("host", ["example.org", "example.org:8080"])
def test_dots_in_a_url_stay_below_its_host(host):
    frame = titled("", reference=f"https://{host}/go?to=/../../../../other.org/x")
    assert saved(frame, name=None) == [f"https/{host.replace(':', '/')}/other.org/x"]
