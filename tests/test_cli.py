import json

import pytest
from click.testing import CliRunner
from helpers import PROSE, pdf, write
from rubricate.cli import main

CONFIG = "- class: DefaultParser\n- class: TitleGeneratorTransformer\n  toField: ${field|'title'}"


def run(*arguments, input=None):
    result = CliRunner().invoke(main, arguments, input, catch_exceptions=False)
    return result.exit_code, result.stdout, result.stderr


def test_text_commands_read_files_and_standard_input():
    write("a.html", "<p>Dues\nrise.</p>")
    write("b.pdf", pdf(["Tides turn."]))
    assert run("title", "a.html", "b.pdf") == (0, "a.html\tDues rise.\nb.pdf\tTides turn.\n", "")
    assert run("between", "--parse", " ", ".", "b.pdf")[1] == "turn\n"
    assert "add --parse" in run("between", " ", ".", "b.pdf")[2]
    assert run("sentences", input="One\nline. Café.".encode("cp1252"))[1] == "One line.\nCafé.\n"
    assert run("between", "--regex", "<P>", "</.>", "-i", "a.html")[1] == "Dues rise.\n"
    assert json.loads(run("between", "[", "]", "--json", input="[a\nb]")[1])["values"] == ["a\nb"]


def test_one_bad_file_does_not_stop_the_others():
    write("a.txt", "Dues rise.")
    status, out, errors = run("title", "gone.txt", "a.txt")
    assert (status, out, "gone.txt: No such file" in errors) == (1, "a.txt\tDues rise.\n", True)


def test_run_shows_failures_in_its_status_and_a_finished_job_is_no_error():
    write("c.yaml", CONFIG)
    write("site/a.txt", PROSE)
    assert run("run", "c.yaml", "site", "--to", "out")[:2] == (0, "")
    status, _, errors = run("run", "c.yaml", "site", "--to", "out")
    assert (status, "already finished" in errors) == (0, True)
    write("site/b.pdf", "%PDF-broken")
    status, _, errors = run("run", "c.yaml", "site", "--to", "out", "--overwrite")
    assert (status, "b.pdf: the PDF is damaged" in errors) == (1, True)
    assert run("run", "c.yaml", "site", "--to", "out")[0] == 0


def test_run_as_a_filter_and_check():
    write("c.yaml", CONFIG)
    out = run(
        "run", "c.yaml", "-", "--to", "-", "--var", "field=t", input='{"content": "Hi there."}'
    )[1]
    assert json.loads(out)["t"] == "Hi there."
    assert (
        run("check", "-", input=CONFIG)[1]
        == "Pipeline([Parse(), TitleGenerator(to_field='title')])\n"
    )


@pytest.mark.parametrize(
    "arguments",
    [
        "check gone.yaml",
        "run c.yaml gone --to out",
        "title --language klingon a b",
        "between --regex ( x",
        "check c.yaml --var x",
    ],
)
def test_a_mistake_is_one_line(arguments):
    write("c.yaml", CONFIG)
    status, out, errors = run(*arguments.split(), input="")
    assert (status, out, errors.count("\n")) == (2, "", 1)
