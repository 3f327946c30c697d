//! The stages work in every command, like the built-in ones.

use std::process::Command;

/// The output of a shell script in which `gi` is this crate's program.
fn sh(script: &str) -> String {
    let script = format!(
        "gi() {{ '{}' \"$@\"; }}; set -e; {script}",
        env!("CARGO_BIN_EXE_gi-example-plugin")
    );
    let output = Command::new("sh")
        .args(["-c", &script])
        .current_dir(env!("CARGO_TARGET_TMPDIR"))
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

const COPIES: &str =
    "for w in '' a b aa ab ba bb aab abb bab bba abab baab bbba; do echo $w$w; done";

#[test]
fn they_are_in_the_catalog() {
    assert!(sh("gi list").contains("shuffle"));
    assert!(sh("gi schema").contains("\"tails\""));
    assert!(sh("gi class 'sigma | tails(2)' --json").contains(r#""within":"even-linear""#));
}

#[test]
fn they_learn_from_a_config_and_their_model_opens() {
    let config = r#"{"transforms": [{"type": "shuffle"}], "learner": {"type": "reversible"}}"#;
    let verdicts = sh(&format!(
        "echo '{config}' > shuffle.json; {COPIES} | gi learn shuffle.json -o copies.json > /dev/null
         printf 'abbbaabbba\\nabbbaabbbb\\n' | gi check copies.json"
    ));
    assert_eq!(verdicts, "accept\tabbbaabbba\nreject\tabbbaabbbb\n");
    assert!(
        sh("printf 'ab\\naabb\\naaabbb\\naaaabbbb\\n' | gi learn 'sigma | tails(1)'")
            .contains("even linear")
    );
}

#[test]
fn the_search_tries_them() {
    let found = sh(&format!("{COPIES} | gi auto --json"));
    assert!(found.contains("shuffle | reversible(0)") && found.contains("tails("), "{found}");
}
