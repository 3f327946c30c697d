//! The commands that read and write words.

use crate::Shell;

fn with_pairs() -> Shell {
    let shell = Shell::new();
    shell.ok("gi learn 'sigma | ktlss(2)' examples/data/anbn.txt -o pairs.json");
    shell
}

#[test]
fn check_writes_a_line_for_each_row() {
    let outcome = with_pairs().run("printf 'aabb\\n\\na a b b\\nabx\\n' | gi check pairs.json");
    assert_eq!(outcome.out, "accept\taabb\nreject\tε\naccept\ta a b b\nreject\tabx\n");
    assert!(outcome.errors.contains("1 word had a symbol that the model never saw"));
    let broken = with_pairs().ok(r#"printf '%s' '"b\na"' | gi check pairs.json"#);
    assert_eq!(broken, "reject\t\"b\\na\"\n");
}

#[test]
fn a_model_remembers_how_it_read() {
    let shell = Shell::new();
    shell.ok("printf '0 1 0 1\\n0 1\\n' | gi learn ktlss -o bits.json; echo AbA | gi learn ktlss --lowercase -o low.json");
    assert_eq!(
        shell.ok("echo 0101 | gi check bits.json; echo ABABA | gi check low.json"),
        "accept\t0101\naccept\tABABA\n"
    );
}

#[test]
fn words_that_look_like_another_format_are_not_misread() {
    let shell = Shell::new();
    shell.ok(
        "printf '0,1\\n1,0\\n' > words.txt; gi learn ktlss words.txt --format lines -o commas.json",
    );
    shell.refuses("gi check commas.json words.txt", "--format lines");
    shell.refuses("gi eval commas.json words.txt", "--format lines");
}

#[test]
fn sampled_words_read_back_whatever_their_symbols() {
    let shell = Shell::new();
    for (grammar, words) in [
        ("S -> 'ε' | 'ε' 'ε'", 2),
        ("S -> ' ' | ' ' a | a ' ' | a ' ' a", 4),
        ("S -> a $\"\\n\" a | a $\"\\t\" a", 2),
        ("S -> add item | 'add item' pay", 2),
        ("S -> ε | '\"' ' '", 2),
    ] {
        shell.write("g.grammar", grammar);
        for flags in ["", "--json"] {
            let out = shell.ok(&format!("gi sample g.grammar --all {flags} | gi check g.grammar"));
            let accepted = out.lines().filter(|line| line.starts_with("accept\t")).count();
            assert_eq!((out.lines().count(), accepted), (words, words), "{grammar}: {out}");
        }
    }
}

#[test]
fn a_model_learned_from_trees_reads_trees_and_words() {
    let shell = Shell::new();
    shell.write("sums", "[[a] + [a]]\n[( [a] )]\n");
    shell.ok(
        "gi learn 'ktti(2)' sums -o trees.json; gi learn ktlss sums --format trees -o flat.json",
    );
    assert_eq!(shell.json("gi eval trees.json sums --json")["accuracy"], 1.0);
    assert_eq!(shell.ok("echo '( a )' | gi check trees.json"), "accept\t( a )\n");
    assert_eq!(shell.ok(r#"echo '["a", "+", "a"]' | gi check trees.json"#), "accept\ta + a\n");
    assert!(shell.run("gi eval flat.json sums").errors.contains("--format trees"));
}

#[test]
fn decode_undoes_encode_for_any_symbols() {
    let (shell, words) = (Shell::new(), "get-x (0 \" , a:b\n# > ʃ ]\nε\n");
    shell.write("words.txt", words);
    for transforms in ["takada(2)", "reverse", "sigma | mggi(previous(1))", "split(\"#\")"] {
        assert_eq!(
            shell.ok(&format!("gi encode '{transforms}' words.txt | gi decode '{transforms}'")),
            words
        );
    }
}

#[test]
fn sample_lists_counts_and_repeats_itself() {
    let shell = with_pairs();
    assert_eq!(shell.ok("gi sample pairs.json --all -n 3"), "ab\naabb\naaabbb\n");
    assert_eq!(shell.ok("gi sample pairs.json --count --max-length 9"), "4\n");
    shell.ok("gi learn 'sigma | ktlss(1)' examples/data/palindromes.txt -o mirror.json");
    assert_eq!(
        shell.ok("gi sample mirror.json --count --length 200"),
        "1267650600228229401496703205376\n"
    );
    let draw = |seed| shell.ok(&format!("gi sample mirror.json --length 30 --seed {seed}"));
    assert!(draw(1) == draw(1) && draw(1) != draw(2));
}

#[test]
fn equiv_answers_with_its_status() {
    let shell = with_pairs();
    shell.ok("gi export pairs.json --to grammar > pairs.grammar; gi learn ktlss examples/data/anbn.txt -o local.json");
    assert!(shell.ok("gi equiv pairs.json pairs.grammar").contains("up to length"));
    let outcome = shell.run("gi equiv pairs.json local.json");
    assert!(outcome.status == Some(1) && outcome.out.ends_with("\taab\n"));
}

#[test]
fn eval_counts_every_row() {
    let shell = with_pairs();
    shell.write("test.csv", "word,label\nab,1\naabb,1\nba,1\nab,0\nbb,0\n");
    let measures = shell.json("gi eval pairs.json test.csv --json");
    for (name, value) in
        [("accuracy", 0.6), ("precision", 2.0 / 3.0), ("f1", 2.0 / 3.0), ("bcr", 4.0 / 7.0)]
    {
        assert!((measures[name].as_f64().unwrap() - value).abs() < 1e-9, "{name}");
    }
}

#[test]
fn learn_says_when_it_accepts_a_negative_word() {
    let outcome = Shell::new().run("gi learn ktlss examples/data/anbn.csv");
    assert!(
        outcome.errors.contains("reads only positive words") && outcome.errors.contains("`aab`")
    );
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let outcome = with_pairs().run("gi sample pairs.json --all | head -1");
    assert_eq!((outcome.out.as_str(), outcome.errors.as_str()), ("ab\n", ""));
}

#[test]
fn one_thread_and_two_write_the_same_model() {
    let shell = Shell::new();
    shell.ok("for n in 1 2; do RAYON_NUM_THREADS=$n gi auto examples/data/anbn.csv -o $n.json > $n.txt; done");
    shell.ok("cmp 1.json 2.json && cmp 1.txt 2.txt");
}

#[test]
fn the_symbol_epsilon_is_not_written_as_the_empty_word() {
    let shell = Shell::new();
    shell.write("symbol.jsonl", "[\"ε\"]\n[\"a\"]\n");
    shell.ok("gi learn ktlss symbol.jsonl -o both.json; echo a | gi learn ktlss -o one.json");
    let spelled_out = "{\"symbols\":[\"ε\"]}\n";
    assert!(shell.run("gi equiv both.json one.json").out.ends_with(spelled_out));
    assert!(shell.ok("gi encode psi symbol.jsonl | gi decode psi").starts_with(spelled_out));
}
