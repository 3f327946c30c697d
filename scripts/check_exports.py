#!/usr/bin/env python3
"""Checks that real tools read what `gi export` writes, and judge short words as `gi check` does.

Usage: scripts/check_exports.py [PATH_TO_GI]    (default: target/debug/gi)

It needs Graphviz (`dot`), OpenFst's tools (`fstcompile`), `grep`, and the Python packages aalpy,
nltk and lark. On Debian:

    apt-get install graphviz libfst-tools && pip install aalpy nltk lark
"""

import contextlib
import importlib.util
import io
import itertools
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

GI = sys.argv[1] if len(sys.argv) > 1 else "target/debug/gi"
WORDS_PER_CASE = 400

CONTEXT_FREE = {"dot", "svg", "nltk", "lark"}
REGULAR = CONTEXT_FREE | {"att", "regex"}


@dataclass
class Case:
    """A model, learned from words or given as a grammar, and the formats that must hold it."""

    name: str
    symbols: list
    formats: set
    pipeline: str = ""
    sample: tuple = ()
    grammar: str = ""
    gap: str = ""

    def words(self):
        """The shortest words over the symbols, and those of the sample."""
        by_length = (itertools.product(self.symbols, repeat=n) for n in itertools.count())
        most = WORDS_PER_CASE if len(self.symbols) > 1 else 8
        short = itertools.islice(itertools.chain.from_iterable(by_length), most)
        sample = (tuple(word.split() if self.gap else word) for word in self.sample)
        return list(dict.fromkeys([*short, *sample]))


def learned(name, formats, pipeline, *sample, gap=""):
    symbols = sorted({symbol for word in sample for symbol in (word.split() if gap else word)})
    return Case(name, symbols, formats, pipeline, sample, gap=gap)


CASES = [
    learned("local", REGULAR, "ktlss(2)", "ab", "abab", "aacb"),
    learned("finite", REGULAR, "ktlss(5)", "go", "gone"),
    learned("tier", REGULAR, "tier(a, b) | ktlss(2)", "acb", "abcab"),
    learned("reversed", REGULAR, "reverse | ktlss(3)", "abb", "aabab", "b"),
    learned("regex marks", REGULAR, "ktlss(2)", "+(.", "(.+*", "[]", "{^$|?)}", "-"),
    learned("quotes", REGULAR, "ktlss(2)", '"<&', "\\|'", "\\\"#", "&\\\\"),
    learned("accents", REGULAR, "ktlss(2)", "éßé", "ßß語", "語é"),
    learned("tokens", REGULAR, "ktlss(2)", "1 12 2", "12 12", "1 1 2", gap=" "),
    learned("odd tokens", REGULAR, "ktlss(2)", "S x1 ->", "a/b \\n &lt;", "S S", gap=" "),
    learned("digits apart", REGULAR, "ktlss(2)", "0 1 0", "0 0 2", gap=" "),
    learned("stochastic", REGULAR, "ngram(2)", "ab", "ab", "aab", "b"),
    learned("even linear", CONTEXT_FREE, "psi | control(2) | ktlss(2)", "ab", "aabb", "aaabbb"),
    learned("nested tokens", CONTEXT_FREE, "linear | ktlss(2)", "do od", "do do od od", gap=" "),
    learned("three tracks", {"dot", "svg"}, "parallel(LLL) | ktlss(2)", "abc", "aabbcc"),
    Case("loop", ["z"], REGULAR, grammar="S -> z S | ε"),
    Case("blank", ["a", " "], REGULAR, grammar="S -> a ' ' S | a"),
    Case("empty word", ["a"], REGULAR, grammar="S -> ε"),
    Case("no word", ["a"], REGULAR, grammar="S -> S"),
    Case("brackets", ["(", ")"], CONTEXT_FREE, grammar="S -> ( S ) S | ε"),
    Case("weighted", ["a", "b"], CONTEXT_FREE, grammar="S -> S S [1e-7] | a S b [0.5] | [0.4999999]"),
]


def run(*command, text=None, allowed=(0,), **options):
    done = subprocess.run(command, input=text, capture_output=True, encoding="utf-8", **options)
    if done.returncode not in allowed:
        raise AssertionError(f"{command[0]} exited with {done.returncode}: {done.stderr.strip()}")
    return done


def lines(case, words):
    return "".join(case.gap.join(word) + "\n" for word in words)


# Each judge returns its verdicts on the words, or None if the file gives none.


def svg_texts(svg):
    return [node.text or "" for node in ElementTree.fromstring(svg).findall(".//{*}text")]


def check_shown(case, svg):
    shown = "".join(svg_texts(svg))
    used = {symbol for word in case.sample for symbol in case.symbols if symbol in word}
    assert all(symbol in shown for symbol in used), f"a symbol is missing from {shown}"


def xml(case, path, words):
    check_shown(case, path.read_text())


def graphviz(case, path, words):
    done = run("dot", "-Tsvg", path)
    assert not done.stderr, done.stderr
    check_shown(case, done.stdout)


def aalpy(case, path, words):
    from aalpy.utils import load_automaton_from_file

    text = path.read_text()
    # AALpy takes a label as it stands, without undoing DOT's escapes.
    if "gi picture" in text or "\\" in text or "&amp;" in text:
        return None
    with contextlib.redirect_stdout(io.StringIO()):
        dfa = load_automaton_from_file(path, "dfa")

    def accepts(word):
        state = dfa.initial_state
        for symbol in word:
            state = state and state.transitions.get(int(symbol) if symbol.isdigit() else symbol)
        return bool(state and state.is_accepting)

    return [accepts(word) for word in words]


def openfst(case, path, words):
    """Intersects the automaton with a tree of the words, whose weights number them."""
    names = {symbol: symbol.replace(" ", "@_SPACE_@") for symbol in case.symbols}
    table, tree = path.with_name("symbols"), path.with_name("tree.att")
    table.write_text("".join(f"{name} {n}\n" for n, name in enumerate(["<eps>", *names.values()])))
    prefixes = {(): 0}
    for word in words:
        for end in range(1, len(word) + 1):
            prefixes.setdefault(word[:end], len(prefixes))
    edges = [f"{prefixes[p[:-1]]} {n} {names[p[-1]]} {names[p[-1]]}" for p, n in prefixes.items() if p]
    tree.write_text("\n".join(edges + [f"{prefixes[w]} {n + 1}" for n, w in enumerate(words)]) + "\n")
    for source in path, tree:
        run("fstcompile", f"--isymbols={table}", f"--osymbols={table}", source, f"{source}.fst")
    script = (
        'fstmap --map_type=rmweight "$0" | fstarcsort | fstcompose "$1" - | fstprint --acceptor'
    )
    printed = run("bash", "-o", "pipefail", "-c", script, f"{path}.fst", f"{tree}.fst").stdout
    finals = {row[1] for row in map(str.split, printed.splitlines()) if len(row) == 2}
    return [str(n + 1) in finals for n in range(len(words))]


def grep_in(locale):
    def judge(case, path, words):
        environment = {**os.environ, "LC_ALL": locale}
        done = run("grep", "-nEf", path, text=lines(case, words), allowed=(0, 1), env=environment)
        assert not done.stderr, done.stderr
        matched = {int(line.split(":")[0]) for line in done.stdout.splitlines()}
        return [n + 1 in matched for n in range(len(words))]

    return judge


def python_re(case, path, words):
    regex = re.compile(path.read_text().removesuffix("\n"))
    return [bool(regex.search(case.gap.join(word))) for word in words]


def nltk(case, path, words):
    from nltk import CFG, PCFG, ChartParser

    text = path.read_text()
    grammar = (PCFG if re.search(r"\[[\d.]+\]$", text, re.M) else CFG).fromstring(text)
    known = {item for rule in grammar.productions() for item in rule.rhs()}

    def accepts(word):
        chart = ChartParser(grammar).chart_parse(word)
        return any(chart.select(start=0, end=len(word), lhs=grammar.start(), is_complete=True))

    return [known.issuperset(word) and accepts(word) for word in words]


def lark(case, path, words):
    from lark import Lark, UnexpectedInput

    parser = Lark(path.read_text())

    def accepts(word):
        with contextlib.suppress(UnexpectedInput):
            parser.parse(case.gap.join(word))
            return True
        return False

    return [accepts(word) for word in words]


JUDGES = {
    "dot": {"Graphviz": graphviz, "AALpy": aalpy},
    "svg": {"XML": xml},
    "att": {"OpenFst": openfst},
    "regex": {"grep": grep_in("C.UTF-8"), "grep in C": grep_in("C"), "re": python_re},
    "nltk": {"NLTK": nltk},
    "lark": {"Lark": lark},
}


def check(case, folder):
    """Yields a line for each fault."""
    model = folder / "model"
    if case.grammar:
        model.write_text(case.grammar)
    else:
        unit = "tokens" if case.gap else "chars"
        run(GI, "learn", case.pipeline, "-", "--format", "lines", "--symbols", unit, "-o", model,
            text="\n".join(case.sample))
    words = case.words()
    spelled_out = "".join(json.dumps({"symbols": word}) + "\n" for word in words)
    verdicts = run(GI, "check", model, "--format", "jsonl", text=spelled_out).stdout.splitlines()
    expected = [verdict.startswith("accept") for verdict in verdicts]
    assert len(expected) == len(words), "gi check must answer each line"
    for format, judges in JUDGES.items():
        done = run(GI, "export", model, "--to", format, allowed=(0, 2))
        if (done.returncode == 0) != (format in case.formats):
            yield f"{format}: {done.stderr.strip() or 'should have been refused'}"
        if done.returncode != 0:
            continue
        path = folder / f"export.{format}"
        path.write_text(done.stdout)
        for tool, judge in judges.items():
            try:
                found = judge(case, path, words)
            except Exception as error:
                yield f"{tool} cannot read the {format}: {error}"
                continue
            wrong = [word for word, a, b in zip(words, expected, found or []) if a != b]
            if wrong:
                yield f"{tool} and gi differ on {json.dumps(wrong[0])} and {len(wrong) - 1} more"


def main():
    missing = [tool for tool in (GI, "dot", "fstcompile", "grep") if not shutil.which(tool)]
    missing += [name for name in ("aalpy", "nltk", "lark") if not importlib.util.find_spec(name)]
    if missing:
        sys.exit(f"not installed: {', '.join(missing)}\n\n{__doc__}")
    failed = False
    for case in CASES:
        with tempfile.TemporaryDirectory() as folder:
            faults = list(check(case, Path(folder)))
        print(f"{'FAIL' if faults else 'ok':4} {case.name}", *faults, sep="\n     ", flush=True)
        failed |= bool(faults)
    sys.exit(failed)


if __name__ == "__main__":
    main()
