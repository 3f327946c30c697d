//! Learners that are programs, and models that need what is not there.

use crate::Shell;

const REPLY: &str = r#"{"protocol": 1, "automaton": {"start": "p", "accepting": ["q"],
    "edges": [["p", "(a,b)", "p"], ["p", "[]", "q"]]}}"#;

#[test]
fn a_program_learns_behind_transforms_and_its_model_opens_without_it() {
    let shell = Shell::new();
    shell.write("reply.json", REPLY);
    let learned = shell.json("gi learn 'linear | process(\"cat > request.json; cat reply.json\")' examples/data/anbn.txt -o model.json --json");
    assert_eq!(learned["grammar"], "S -> a S b | ε\n");
    assert_eq!(
        shell.json("cat request.json")["examples"][0]["word"],
        serde_json::json!(["(a,b)", "[]"])
    );
    assert_eq!(
        shell.ok("rm request.json; echo aaaabbbb | gi check model.json; test ! -e request.json"),
        "accept\taaaabbbb\n"
    );
}

#[test]
fn a_program_may_return_a_grammar() {
    let shell = Shell::new();
    let rules = r#"[{"lhs": "S", "rhs": ["S"], "yield": [["a", [0, 0], "b"]]}, {"lhs": "S", "rhs": [], "yield": [[]]}]"#;
    shell.write(
        "reply.json",
        &format!(r#"{{"protocol": 1, "grammar": {{"start": "S", "rules": {rules}}}}}"#),
    );
    let learn = |within| {
        format!("gi learn 'process(\"cat reply.json\", within={within})' examples/data/anbn.txt")
    };
    assert!(shell.ok(&learn("context-free")).contains("a S b"));
    shell.refuses(&learn("regular"), "its grammar is even linear");
}

#[test]
fn a_config_runs_a_program_only_where_that_is_allowed() {
    let shell = Shell::new();
    let learner = r#"{"type": "process", "command": "touch ran; sh examples/process/empty-word.sh", "needs": "positive"}"#;
    shell.write(
        "config.json",
        &format!(r#"{{"learner": {{"type": "frequent", "learner": {learner}}}}}"#),
    );
    shell.refuses("gi learn config.json examples/data/anbn.txt", "--allow-exec");
    shell.ok(
        "test ! -e ran && gi learn config.json examples/data/anbn.txt --allow-exec && test -e ran",
    );
}

#[test]
fn a_program_that_fails_hangs_or_babbles_is_reported() {
    let shell = Shell::new();
    shell.write("reply.json", REPLY);
    for (command, cause) in [
        ("echo out of cheese >&2; exit 3", "out of cheese"),
        ("echo waiting >&2; sleep 60", "waiting"),
        ("echo hello", "malformed"),
        ("cat reply.json", "`(a,b)` is no letter"),
    ] {
        shell.refuses(
            &format!("gi learn 'process(\"{command}\")' examples/data/anbn.txt --max-seconds 2"),
            cause,
        );
    }
}

#[test]
fn a_model_needs_its_transforms_but_not_its_learner() {
    let shell = Shell::new();
    shell.ok("gi learn 'sigma | ktlss' examples/data/anbn.txt -o model.json");
    assert_eq!(
        shell.ok("sed s/ktlss/tails/g model.json > other.json; echo ab | gi check other.json"),
        "accept\tab\n"
    );
    shell.refuses(
        "sed s/sigma/shuffle/g model.json > other.json; echo ab | gi check other.json",
        "needs the stage `shuffle`",
    );
}
