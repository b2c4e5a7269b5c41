"""Finds what a page of the manual names, and holds each against the product.

`faults` returns what is wrong with a page: its links, the commands in its blocks and sentences, its
TOML, the files and identifiers in its code, and the box's own words, which it sets in italics.
"""

import argparse
import io
import re
import runpy
import shlex
import shutil
import subprocess
import sys
import tomllib
from contextlib import chdir, redirect_stderr, redirect_stdout, suppress
from fnmatch import fnmatch
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from tablebox import cli
from tablebox.config import settings_file
from tablebox.config.settings import LANGUAGES
from tablebox.errors import BadInput
from tablebox.games.catalogue import SETTING_KEYS
from tablebox.pi.card import archive, wheels
from tests.pi.fakes import WHEELS, card, fresh_pi
from tools.translations import messages

TOP = Path(__file__).parents[2]
FOLDERS = (".ci", "docs", "hardware", "sounds", "systemd", "tablebox", "tests", "tools")

# Other people's programs, of which only the files that they are given can be checked.
OTHER_PROGRAMS = {"apt", "mutmut", "scp", "ssh"}
# Words in italics that belong to a television, a controller or Imager.
OTHER_LABELS = {"Game", "X", "XInput", "Use custom", "Raspberry Pi OS Lite (64-bit)"}
# The pages whose code names the source's own classes and functions.
ABOUT_THE_SOURCE = {"design.md", "contributing.md", "languages.md"}

# What a reader might put for a placeholder.
EXAMPLES = {
    **dict.fromkeys(("NAME", "OLD"), "Mia"),
    "NAME...": "Leo",
    "NEW": "Zoe",
    "ID": "1",
    "LANGUAGE": "fi",
    "PART": "buttons",
    "BUTTON": "undo",
    "OUT": "screen.png",
    "DIR": "/media/you/bootfs",
}
FILES = {"replay": "game.toml", "backup": "family.zip", "restore": "family.zip"}


class Fault(Exception):
    pass


class Parsed(BaseException):
    """Stops a program as soon as it has read its command line."""


def need(truth, fault):
    if not truth:
        raise Fault(fault)


@cache
def checkout():
    """Every file and folder, by its path from the top."""
    paths = [*TOP.iterdir(), *(path for name in FOLDERS for path in (TOP / name).rglob("*"))]
    return {path.relative_to(TOP).as_posix() + "/" * path.is_dir(): path for path in paths}


@cache
def source_words():
    texts = (
        f"{name} {path.read_text('utf-8', 'replace')}"
        for name, path in checkout().items()
        if path.is_file() and not name.startswith("tests/manual/")
        if re.search(r"\.(py|sh|toml|txt|scad|service|conf|po|tsv)$", name)
    )
    return set(re.findall(r"\w+", " ".join(texts)))


def blocks(text):
    return re.findall(r"(?ms)^ *```(\w*)\n(.*?)^ *```", text)


def prose(text):
    return re.sub(r"(?ms)^ *```.*?^ *```", "", text)


def links(text):
    found = re.findall(r'\]\(([^)]+)\)|\b(?:src|href)="([^"]+)"', prose(text))
    return [target for target in map("".join, found) if not target.startswith("https:")]


def anchors(text):
    headings = re.findall(r"(?m)^#+ (.*)", prose(text))
    return [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]


def faults(page, text):
    """What is wrong with `text`, if it were the page at that path."""
    code = re.findall(r"`([^`]+)`", prose(text))
    italics = re.findall(r"(?<!\*)(\*|\*\*\*)([^*\n]+)\1(?!\*)", re.sub("`.*?`", "", prose(text)))
    claims = [
        *((link, target, page, text) for target in links(text)),
        *((label, words) for _, words in italics),
        *((inline_code, each, text) for each in code),
        *((identifiers, each, text) for each in code if page.name in ABOUT_THE_SOURCE),
        *((toml, body) for kind, body in blocks(text) if kind == "toml"),
        *(
            (command, line.replace("\\", "/") if kind == "bat" else line)
            for kind, body in blocks(text)
            if kind in ("sh", "bat")
            for line in re.split(r"\n|&&(?![^\n]*\"$)", body, flags=re.MULTILINE)
        ),
    ]
    found = []
    for check, claim, *more in claims:
        try:
            check(claim, *more)
        except (Fault, BadInput, tomllib.TOMLDecodeError) as fault:
            found.append(f"{claim.strip()}: {fault}")
    return found


def link(target, page, text):
    name, _, anchor = target.partition("#")
    need((page.parent / name).exists(), "no such file")
    if anchor:
        there = (page.parent / name).read_text("utf-8") if name else text
        need(anchor in anchors(there), "no such heading")


def label(words):
    shown = {re.split(r": |[.?!]$", each)[0] for each in messages() if isinstance(each, str)}
    known = shown | OTHER_LABELS
    words = words.rstrip(".?")
    need(words in known or set(words.split(", ")) <= known, "the box never shows these words")


def toml(text):
    if "game" in tomllib.loads(text):
        tablebox(["replay", "game.toml"], record=text)
        return
    with TemporaryDirectory() as folder:
        (path := Path(folder, "tablebox.toml")).write_text(text, "utf-8")
        settings_file.read(path, SETTING_KEYS)


def inline_code(code, page):
    first, *rest = code.split()
    if rest and (first in ("sudo", *PROGRAMS, *OTHER_PROGRAMS) or re.match(r"[A-Z_]+=", first)):
        try:
            command(code)
        except Fault as fault:  # A sentence may name a command without its arguments.
            need(
                re.fullmatch(r"(tablebox|python -m) \S+", code) and "required" in str(fault), fault
            )
    elif first.startswith("--"):
        tools = map(program_file, re.findall(r"python -m (tools[\w.]+)", page))
        is_a_tools = any(f'"{first}"' in path.read_text("utf-8") for path in tools if path)
        is_ours = any(first in flags(name) for name in (None, *cli.COMMANDS))
        need(is_ours or is_a_tools, "neither tablebox nor a tool of this page has that flag")
    elif re.fullmatch(r'\w+ = ("[^"]*"|\d+|true|false)', code):
        setting(first, code)
    elif not rest:
        file(code)


def setting(key, line):
    """Some section must take the line."""
    errors = ["no such setting"]
    for section, _, name in (each.rpartition(".") for each in SETTING_KEYS.settings):
        if name == key:
            try:
                return toml(f"[{section}]\n" * bool(section) + line)
            except BadInput as error:
                errors.append(str(error))
    raise Fault(errors[-1])


def identifiers(code, page=""):
    """Each must be somewhere in the source, or be a class of the page's own example."""
    known = source_words() | set(re.findall(r"(?m)^class (\w+)", page))
    unknown = set(re.findall(r"[A-Za-z_]\w*", code)) - known
    need(not unknown, f"nothing is called {min(unknown, default='')}")


def file(word):
    """Checks a word that looks like a path in the project."""
    word = word.removeprefix("tablebox-copy/").partition("::")[0]
    in_project = word.partition("/")[0] in FOLDERS and "/" in word
    if word.startswith(("/", "~")) or "build/" in word:
        return
    if not (in_project or re.search(r"\.(py|sh|lock|scad|md)$", word)):
        return
    pattern = re.sub(r"\b(CODE|NAME)\b", "*", word).rstrip("/")
    shapes = (pattern, f"*/{pattern}")
    need(any(fnmatch(x.rstrip("/"), y) for x in checkout() for y in shapes), f"no file {word}")


def command(line):
    """Checks a command line with all of its [optional] parts, and with none."""
    optional = r"(?<= )\[([^\]]*)\]"
    for form in {re.sub(optional, r"\1", line), re.sub(optional, "", line)}:
        words = shlex.split(form.partition(" > ")[0], comments=True)
        while words and (words[0] == "sudo" or re.match(r"[A-Z_]+=", words[0])):
            identifiers(words.pop(0).partition("=")[0])
        if not words:
            continue
        program, arguments = words[0].rpartition("/")[2], words[1:]
        for word in " ".join(words).split():
            file(word)
        need(program in {*PROGRAMS, *OTHER_PROGRAMS}, f"no check knows the program {program}")
        if program in PROGRAMS:
            PROGRAMS[program](arguments)


def said_by(run):
    """The exit code and the output."""
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(out):
        try:
            code = run()
        except SystemExit as ending:
            code = ending.code
    return code, out.getvalue()


@cache
def flags(name):
    """The flags of a command of tablebox, or with None its own."""
    _, usage = said_by(lambda: cli.main([name, "--help"] if name else ["--help"]))
    return set(re.findall(r"--[\w-]+", usage.partition("options:")[2]))


def tablebox(arguments, record='game = "quiz"\nseats = [1, 2]'):
    """Runs it among a family's files. What would use this computer's devices is only parsed."""
    if not arguments or arguments[0] == "--game":
        arguments = ["play", *("quiz" if word == "NAME" else word for word in arguments)]
    name = arguments[0]
    words = [FILES.get(name, word) if word == "FILE" else word for word in arguments]
    words = [EXAMPLES.get(word, word) for word in words]
    if name not in cli.COMMANDS:
        code, said = said_by(lambda: cli.main(words))
        need(code == 0, said)
        return
    with TemporaryDirectory() as folder, chdir(folder):
        here = ["--state-dir", "games"]
        shutil.copytree(TOP / "tests/storage/formats/4", "games")
        Path("game.toml").write_text(record, "utf-8")
        card(Path("bootfs"), "trixie")
        fresh_pi(Path("pi"))
        said_by(lambda: cli.main(["players", "add", "Mia", *here]))
        if name == "restore":
            said_by(lambda: cli.main(["backup", "family.zip", *here]))
        drive = "pi" if name.endswith("install") else "bootfs"
        Path("bootfs/tablebox.toml").write_text('language = "fi"')
        words = [re.sub(r"^(/.*/bootfs|[A-Z]:)", drive, word) for word in words]
        need(not any(word.startswith("/") for word in words), "the test has no such folder")
        on_this_computer = name in ("play", "selftest") or (
            "--root" in flags(name) and "--root" not in words
        )
        module = import_module(f"tablebox.commands.{name.replace('-', '_')}")
        with (
            patch.object(module, "run", (lambda *_: 0) if on_this_computer else module.run),
            patch.object(archive, "packed", lambda: b"the program"),
            patch.object(wheels, "for_a_pi", lambda: WHEELS),
            patch("sys.stdin", io.StringIO("yes\n")) as answers,
        ):
            answers.isatty = lambda: True
            if name == "doctor":
                said_by(lambda: cli.main(["prepare-card", "bootfs"]))
            code, said = said_by(lambda: cli.main([*words, *here]))
    need(code == 0, said.strip())


def program_file(module):
    name = module.replace(".", "/")
    return checkout().get(f"{name}.py") or checkout().get(f"{name}/__main__.py")


def python(arguments):
    """Lets a tool read its command line, and no more."""
    need(arguments[0] == "-m", "only python -m is checked")
    name, *rest = (EXAMPLES.get(word, word) for word in arguments[1:])
    if name.partition(".")[0] not in FOLDERS:
        need(find_spec(name), "no such module")
        return
    need(path := program_file(name), "no such module")
    source = path.read_text("utf-8")
    need('__name__ == "__main__"' in source, "it is not a program")
    if ".parse_args(" not in source:
        need(not rest, "it takes no arguments")
        return
    parse = argparse.ArgumentParser.parse_args

    def only_parse(parser, _=None):
        # A list of names, such as scenarios, is checked after parsing, and is in the help.
        known = {*re.findall(r"[\w-]+", parser.format_help()), *LANGUAGES}
        for value in vars(parse(parser, rest)).values():
            for each in value if isinstance(value, list) else ():
                need(not isinstance(each, str) or each in known, f"its help has no {each}")
        raise Parsed

    with (
        suppress(Parsed),
        patch.object(argparse.ArgumentParser, "parse_args", only_parse),
        patch("signal.signal"),
    ):
        code, said = said_by(lambda: runpy.run_path(str(path), run_name="__main__"))
        need(code == 0 and "--help" in rest, said.strip().rpartition("\n")[2])


@cache
def pytest_help():
    asked = [sys.executable, "-m", "pytest", "--help"]
    return subprocess.run(asked, cwd=TOP, capture_output=True, text=True, check=True).stdout


def pytest(arguments):
    known = re.findall(r"(?<![\w-])--?[\w-]+", pytest_help())
    for word in arguments:
        need(not word.startswith("-") or word in known, f"pytest has no {word}")


def pip(arguments):
    project = tomllib.loads((TOP / "pyproject.toml").read_text("utf-8"))["project"]
    for extras in re.findall(r"\.\[(.*?)\]", " ".join(arguments)):
        need(set(extras.split(",")) <= set(project["optional-dependencies"]), "no such extra")


def unit(arguments):
    name = arguments[arguments.index("-u") + 1] if "-u" in arguments else arguments[-1]
    file(f"systemd/{name}.service")


PROGRAMS = {
    "tablebox": tablebox,
    **dict.fromkeys(("python", "python3", "py"), python),
    "pytest": pytest,
    "pip": pip,
    **dict.fromkeys(("systemctl", "journalctl"), unit),
}
