//! Each program finds its language, and its config finds the same grammar.

use std::process::Command;

use gi_plugins::Spec;
use gi_plugins::prelude::*;

#[test]
fn programs_and_configs_learn_their_languages() {
    for (name, program) in [
        ("anbn", env!("CARGO_BIN_EXE_anbn")),
        ("palindromes", env!("CARGO_BIN_EXE_palindromes")),
        ("copies", env!("CARGO_BIN_EXE_copies")),
        ("anbncn", env!("CARGO_BIN_EXE_anbncn")),
        ("crossing", env!("CARGO_BIN_EXE_crossing")),
    ] {
        let output = String::from_utf8(Command::new(program).output().unwrap().stdout).unwrap();
        let verdicts: Vec<_> =
            output.lines().filter_map(|line| line.split_once(": ")).map(|line| line.1).collect();
        assert_eq!(verdicts, ["true", "false"], "{name}");

        let pipeline = Spec::config(format!("configs/{name}.toml")).unwrap().pipeline().unwrap();
        let words = std::fs::read_to_string(format!("data/{name}.txt")).unwrap();
        let model = pipeline.learn(&Sample::positive(words.lines())).unwrap();
        assert!(
            output.contains(&export(&model, Export::Grammar, &Budget::default()).unwrap()),
            "{name}"
        );
    }
}
