//! Refusals: a named cause, status 2, and nothing lost.

use crate::Shell;

#[test]
fn mistakes_are_named_and_leave_the_old_model_and_no_stray_file() {
    let shell = Shell::new();
    shell.ok("gi learn ktlss examples/data/anbn.txt -o model.json; cp model.json old.json; cp examples/data/anbn.txt .");
    for (script, cause) in [
        ("gi learn 'psi | ktlls' anbn.txt -o model.json", "did you mean `ktlss`"),
        ("gi learn ktlss missing.txt -o model.json", "missing.txt"),
        ("gi learn ktlss /dev/null -o model.json", "no positive examples"),
        ("gi learn ttt missing.txt -o model.json", "gi query"),
        ("gi learn ktlss anbn.txt -o anbn.txt", "one of the inputs"),
        ("gi learn ktlss anbn.txt -o nowhere/model.json", "no folder nowhere"),
        ("gi learn ktlss anbn.txt -o /dev/full", "cannot write"),
        ("printf 'a#b\\na#b#c\\n' | gi learn 'split(\"#\") | ktlss' -o model.json", "line 2"),
        ("printf 'word,label\\na,1\\na,0\\n' | gi learn rpni -o model.json", "--conflicts"),
        ("gi learn anbn.txt", "the pipeline comes first"),
        ("gi learn rc anbn.txt -o model.json", "no brackets"),
        ("gi learn ktlss anbn.txt -o -", "name a file"),
        ("gi score model.json anbn.txt", "no probabilities"),
        ("echo '(ab)' | gi decode control", "final letter"),
        ("gi learn 'ktlss(5)' anbn.txt --max-states 2 -o model.json", "--max-states"),
        (
            "sed 's/\"version\":1/\"version\":9,\"more\":0/' model.json | gi check - anbn.txt",
            "newer gi",
        ),
    ] {
        shell.refuses(script, cause);
    }
    assert_eq!(
        shell.ok("cmp model.json old.json; LC_ALL=C ls -A"),
        "anbn.txt\nexamples\nmodel.json\nold.json\n"
    );
}

#[test]
fn absurd_requests_work_or_are_refused() {
    let shell = Shell::new();
    for pipeline in ["ktlss(4000000000)", "takada(60) | ktlss(2)", "control(1000000) | ktlss(2)"] {
        shell.ok(&format!("gi learn '{pipeline}' examples/data/anbn.txt -o model.json"));
        assert_eq!(shell.ok("echo aabb | gi check model.json"), "accept\taabb\n");
    }
    shell.refuses("gi class 'takada(1000000) | ktlss'", "at most");
    shell.refuses(&format!("gi class '{}'", "inverse(".repeat(9000)), "nested");
    shell.ok("gi learn 'control(30) | complement(ktlss)' examples/data/anbn.csv -o model.json");
    shell.refuses("gi export model.json --to grammar --max-states 10000", "control letters");
    shell.ok("gi learn 'takada(60) | ngram(2)' examples/data/anbn.txt -o model.json");
    shell.refuses("echo ab | gi score model.json", "control letters");
    shell.write("anbn.cfg", "S -> a S b | a b");
    shell.refuses("gi sample anbn.cfg --count --max-length 1000000000", "listing");
}
