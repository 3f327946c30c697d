//! `gi query`, run as a user would run it.
#![cfg(unix)]

use std::fs;
use std::process::{Command, Output, Stdio};
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;

/// Accepts the words with `ab` in them, and logs each word.
const HAS_AB: &str =
    "while read -r w; do echo \"$w\" >>asked; case $w in *ab*) echo 1;; *) echo 0;; esac; done";

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gi"));
        command.args(arguments).current_dir(&self.0).stdin(Stdio::null());
        command
    }

    #[track_caller]
    fn run(&self, arguments: &[&str], status: i32) -> [String; 2] {
        let Output { status: found, stdout, stderr } = self.command(arguments).output().unwrap();
        let texts = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(found.code(), Some(status), "{texts:?}");
        texts
    }

    #[track_caller]
    fn json(&self, arguments: &[&str], status: i32) -> Value {
        serde_json::from_str(&self.run(&[&["query", "--json"], arguments].concat(), status)[0])
            .unwrap()
    }

    fn read(&self, name: &str) -> Option<String> {
        fs::read_to_string(self.0.path().join(name)).ok()
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }
}

fn script(name: &str) -> String {
    format!("sh '{}'/../../examples/teachers/{name}", env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn a_script_gives_a_tested_model_and_that_model_an_exact_one() {
    let (folder, teacher) = (Folder::new(), script("abc.sh"));
    let asked =
        ["query", "parallel(LLL) | ttt", "--teacher", &teacher, "--alphabet", "a,b,c", "-o", "m"];
    let [report, _] = folder.run(&asked, 0);
    assert!(report.contains("letters  all 40 tried\nresult   only tested: "), "{report}");
    folder.write("words", "aaaaaaabbbbbbbccccccc\naabbc\n");
    let [verdicts, _] = folder.run(&["check", "m", "words"], 0);
    assert_eq!(verdicts, "accept\taaaaaaabbbbbbbccccccc\nreject\taabbc\n");

    let json = folder.json(&["parallel(LLL) | lstar", "--target", "m", "--letters", "met"], 0);
    assert_eq!([&json["result"], &json["letters"]], ["exact", "met"]);
    assert_eq!([&json["states"], &json["letters_tried"]], [3, 2]);
}

#[test]
fn no_word_is_asked_twice_even_by_a_second_run_with_the_cache() {
    let folder = Folder::new();
    let arguments =
        ["ttt", "--teacher", HAS_AB, "--alphabet", "a,b", "--cache", "kept", "--tests", "200"];
    let (first, second) = (folder.json(&arguments, 0), folder.json(&arguments, 0));
    let asked = folder.read("asked").unwrap();
    let distinct: std::collections::HashSet<_> = asked.lines().collect();
    assert!(distinct.contains("ε") && distinct.len() == asked.lines().count());
    assert_eq!([&first["membership_queries"], &second["cached_answers"]], [distinct.len(); 2]);
    assert_eq!([&second["membership_queries"], &second["states"]], [0, 3]);
}

#[test]
fn examples_and_the_alphabet_name_the_symbols_together() {
    let folder = Folder::new();
    folder.write("known", "open close\nopen , close\n");
    let teacher = ["ttt", "--teacher-each", "grep -qxE 'open( ,)* close'", "--tests", "20"];
    let json =
        folder.json(&[&teacher[..], &["--examples", "known", "--alphabet", r"\,,x"]].concat(), 0);
    assert_eq!([&json["letters_tried"], &json["states"], &json["tested"]["examples"]], [4, 3, 2]);
}

#[test]
fn a_target_outside_the_class_leaves_its_last_hypothesis() {
    let (folder, teacher) = (Folder::new(), script("copies.sh"));
    let json = folder.json(
        &["ttt", "--teacher", &teacher, "--alphabet", "a,b", "--max-states", "20", "-o", "m"],
        2,
    );
    assert_eq!(json["result"], "stopped");
    assert!(json["states"].as_u64().is_some_and(|states| (2..=20).contains(&states)));
    assert!(folder.read("m").is_some());
}

#[test]
fn mistakes_are_named_and_leave_no_file() {
    let folder = Folder::new();
    for (pipeline, teacher, alphabet, message) in [
        ("ttt", "echo yes", "a", "on the word `ε`, the teacher answered \"yes\""),
        ("ttt", "sleep 60", "a", "on the word `ε`, the teacher gave no answer in 0.5 s"),
        ("ttt", HAS_AB, "a,,b", "a symbol cannot be empty"),
        ("ktlss", HAS_AB, "a", "gi learn"),
        ("control(2) | inverse(psi) | lstar", HAS_AB, "a", "regular set"),
    ] {
        let arguments = ["query", pipeline, "--teacher", teacher, "--alphabet", alphabet];
        let [_, error] = folder.run(
            &[&arguments[..], &["--timeout", "0.5", "-o", "m", "--cache", "kept"]].concat(),
            2,
        );
        assert!(error.contains(message), "{error}");
        assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 0);
    }
}

#[test]
fn an_interrupt_ends_the_teacher() {
    let folder = Folder::new();
    let mut command = folder.command(&["query", "ttt", "--alphabet", "a", "--teacher"]);
    let gi = command
        .arg("echo $$ >new; mv new number; exec sleep 60")
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let wait = |_| {
        std::thread::sleep(Duration::from_millis(10));
        folder.read("number")
    };
    let teacher = (0..1000).find_map(wait).unwrap();
    let kill = |signal: &str, number: &str| {
        let line = format!("kill -{signal} {} 2>/dev/null", number.trim());
        Command::new("sh").args(["-c", &line]).status().unwrap().success()
    };
    assert!(kill("INT", &gi.id().to_string()));
    let output = gi.wait_with_output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("cancelled"));
    assert!(!kill("0", &teacher));
}
