import json
import os
import subprocess
import sys
from pathlib import Path

import click.core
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
    assert run("between", "--or-end", "--last", "--strip", "s", "", "b.pdf")[1] == "turn.\n"
    assert "--or-end" in run("between", "s", "", "b.pdf")[2]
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
    assert (status, "b.pdf: the file is damaged" in errors) == (1, True)
    assert run("run", "c.yaml", "site", "--to", "out")[0] == 0


def test_run_as_a_filter_and_check():
    write("c.yaml", CONFIG)
    out = run(
        "run", "c.yaml", "-", "--to", "-", "--var", "field=t", input='{"content": "Hi there."}'
    )[1]
    assert json.loads(out)["t"] == "Hi there."
    assert (
        run("check", "-", input=CONFIG)[1]
        == "Pipeline([Parse(), TitleGenerator(to_field='title', on_set='append')])\n"
    )


def test_run_takes_a_separator_and_a_quoting():
    write("c.yaml", CONFIG)
    write("t.csv", 'reference~content\na~"Dues" rise.\n')
    out = run("run", "c.yaml", "t.csv", "--to", "-", "--separator", "~", "--quoting", "none")[1]
    assert json.loads(out)["content"] == '"Dues" rise.'


COMMAND = [sys.executable, "-m", "rubricate"]
ESCAPES = "Dues \x1b]0;x\x07 \x9b2J rise."


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(
    "arguments",
    ["between D . a.txt \x1b[2Jgone", "sentences --json a.txt", "run c.yaml a.txt --to -"],
)
def test_escapes_do_not_reach_a_terminal(arguments):
    write("a.txt", (ESCAPES + " And so on." * 20).encode())
    write("c.yaml", CONFIG)
    screen, terminal = os.openpty()
    subprocess.run([*COMMAND, *arguments.split()], stdout=terminal, stderr=terminal, check=False)
    os.write(terminal, b"THE END")
    shown = b""
    while not shown.endswith(b"THE END"):
        shown += os.read(screen, 10_000)
    os.close(screen)
    os.close(terminal)
    assert b"2J rise" in shown
    assert not {"\x1b", "\x07", "\x9b"} & set(shown.decode())


def test_a_pipe_gets_the_exact_text():
    text = ESCAPES + " And so on." * 20
    assert run("between", "<", ">", input=f"<{text}>")[1] == f"{text}\n"


def test_wildcards_are_expanded_in_files_and_not_in_markers(monkeypatch, capsys):
    class Windows:
        name = "nt"

        def __getattr__(self, name):
            return getattr(os, name)

    write("a.txt", "*Dues*")
    write("b.txt", "*Tides*")
    monkeypatch.setattr(click.core, "os", Windows())
    monkeypatch.setattr(sys, "argv", ["rubricate", "between", "*", "*", "*.txt"])
    with pytest.raises(SystemExit):
        main()
    assert capsys.readouterr().out == "a.txt\tDues\nb.txt\tTides\n"


@pytest.mark.parametrize("arguments", ["check c.yaml --var field=標題", "title 標題"])
def test_a_pipe_gets_utf8_whatever_its_code_page(arguments):
    write("c.yaml", CONFIG)
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run(
        [*COMMAND, *arguments.split()], capture_output=True, env=environment, check=False
    )
    assert "標題".encode() in done.stdout + done.stderr
    assert b"Traceback" not in done.stderr


def test_flags_have_the_defaults_and_choices_of_python():
    assert run("title", "--max-length", "4", input="Dues rise.")[1] == "Dues[...]\n"
    shown = " ".join(run("run", "--help")[1].split())
    assert "--on-error [raise|record] [default: record]" in shown
    assert "--format [parquet|jsonl]" in shown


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


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_json_output_is_utf8_for_a_latin1_file_name():
    name = str(write(os.fsdecode(b"caf\xe9.txt"), "Dues rise."))
    printed = subprocess.check_output([sys.executable, "-m", "rubricate", "title", "--json", name])
    assert json.loads(printed.decode()) == {"reference": "caf\\xe9.txt", "title": "Dues rise."}


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_under_standard_output_is_a_mistake_without_a_traceback():
    command = [sys.executable, "-m", "rubricate", "title", str(write("a.txt", "Dues rise."))]
    with Path("/dev/full").open("w") as full:
        ended = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (ended.returncode, ended.stderr) == (
        2,
        "rubricate: [Errno 28] No space left on device\n",
    )


def test_markdown_and_passages():
    write("a.html", "<nav>Home</nav><h1>Dues</h1><p>They <b>rise</b>.")
    assert run("text", "a.html") == (0, "Dues\n\nThey rise.\n", "")
    assert "give its files" in run("text", ".")[2]
    assert run("markdown", "a.html") == (0, "# Dues\n\nThey **rise**.\n", "")
    lines = run("passages", "--max-length", "10", "a.html")[1].splitlines()
    place = {"headings": ["Dues"], "page": None, "start": 6, "end": 16}
    assert json.loads(lines[1]) == {"reference": "a.html", "text": "They rise.", **place}
