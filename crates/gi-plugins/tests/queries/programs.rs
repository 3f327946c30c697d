//! Shell scripts as teachers.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use gi_core::teacher::Ending;
use gi_plugins::teachers::{EachWord, Journal, Program};
use gi_transforms::{Control, Parallel, Psi, Takada};

use super::*;

fn script(name: &str) -> String {
    format!("sh '{}'/../../examples/teachers/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// Learns with default settings, and checks short words and the `long` one with its neighbours.
fn learns(
    transforms: Transforms,
    name: &str,
    symbols: &str,
    long: &str,
    truth: impl Fn(&str) -> bool,
) {
    assert!(truth(long));
    let mut tests = words(symbols, 18 / symbols.len());
    let replaced =
        |at| symbols.chars().map(move |new| format!("{}{new}{}", &long[..at], &long[at + 1..]));
    tests.extend((0..long.len()).flat_map(replaced));
    for learner in learners() {
        let pipeline = Pipeline::new(transforms.clone(), learner).unwrap();
        let found =
            pipeline.query(&mut Program::new(script(name)), &over(symbols), &Budget::default());
        let found = found.unwrap();
        assert!(matches!(found.ending, Ending::Tested(_)), "{}", found.ending);
        assert_agrees(&found.model, &tests, &truth);
    }
}

#[test]
fn palindromes_with_a_multiple_of_three_as() {
    let transforms: Transforms = vec![Box::new(Psi::default()), Box::new(Control::new(2))];
    let truth = |word: &str| is_palindrome(word) && count(word, 'a').is_multiple_of(3);
    learns(transforms, "palindromes.sh", "ab", &"abbabba".repeat(15), truth);
}

#[test]
fn copies() {
    let long = format!("{}b", "aab".repeat(20)).repeat(2);
    learns(behind(Takada::new(2)), "copies.sh", "ab", &long, |word| is_copies(word, 2));
}

#[test]
fn three_equal_runs() {
    let long = ["a", "b", "c"].map(|symbol| symbol.repeat(40)).concat();
    learns(behind(Parallel::new("LLL")), "abc.sh", "abc", &long, |word| is_runs(word, "abc"));
}

fn runs(word: &str) -> Vec<&[u8]> {
    word.as_bytes().chunk_by(|a, b| a == b).collect()
}

macro_rules! tomita {
    ($($name:ident $number:literal $long:literal $truth:expr;)*) => {$(
        #[test]
        fn $name() {
            learns(Vec::new(), concat!("tomita.sh ", $number), "01", &$long.repeat(20), $truth);
        }
    )*};
}

tomita! {
    tomita_1 1 "1" |word| count(word, '0') == 0;
    tomita_2 2 "10" |word| word == "10".repeat(word.len() / 2);
    tomita_3 3 "100110" |word| {
        !runs(word).windows(2).any(|two| two[0][0] == b'1' && two.iter().all(|run| run.len() % 2 == 1))
    };
    tomita_4 4 "001" |word| !word.contains("000");
    tomita_5 5 "011" |word| count(word, '0') % 2 + count(word, '1') % 2 == 0;
    tomita_6 6 "01111" |word| count(word, '0') % 3 == count(word, '1') % 3;
    tomita_7 7 "11" |word| runs(word.trim_start_matches('0')).len() <= 3;
}

#[test]
fn a_program_for_each_word_answers_by_its_exit_status() {
    let mut grep = EachWord::new("grep -qxE '(ab)*'").with_jobs(3.try_into().unwrap());
    let found = ttt(Vec::new(), &mut grep, &Inquiry { tests: 40, ..over("ab") }).unwrap();
    assert_agrees(&found.model, &words("ab", 8), |word| word == "ab".repeat(word.len() / 2));
}

/// Whether the process whose number is in `file` ends soon. One that is not reaped yet has ended.
fn ends(file: &Path) -> bool {
    let number = fs::read_to_string(file).unwrap();
    (0..200).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        let Ok(stat) = fs::read_to_string(format!("/proc/{}/stat", number.trim())) else {
            let probe = format!("kill -0 {} 2>/dev/null", number.trim());
            return !Command::new("sh").args(["-c", &probe]).status().unwrap().success();
        };
        stat.contains(") Z ")
    })
}

#[test]
fn a_faulty_program_is_shown_with_the_word_and_leaves_no_process() {
    let folder = tempfile::tempdir().unwrap();
    let number = folder.path().join("number");
    let on_b = |fault: &str| {
        let helper = format!("sleep 60 >/dev/null 2>&1 & echo $! >'{}'", number.display());
        format!("if [ \"$w\" = b ]; then {helper}; {fault}; fi")
    };
    let lines = |fault| Program::new(format!("while read -r w; do {}; echo 0; done", on_b(fault)));
    let each = |fault| EachWord::new(format!("read -r w; {}; exit 1", on_b(fault)));
    let short = Duration::from_millis(400);
    let cases: [(Box<dyn Oracle>, &str); 6] = [
        (Box::new(lines("wait").with_timeout(short)), "gave no answer in 0.4 s"),
        (Box::new(lines("exit 3")), "ended without an answer (exit status: 3)"),
        (Box::new(lines("echo maybe")), "answered \"maybe\", not 1 or 0"),
        (Box::new(each("wait").with_timeout(short)), "gave no answer in 0.4 s"),
        (Box::new(each("kill -KILL $$")), "crashed"),
        (Box::new(each("./no-such-teacher; exit")), "was not found"),
    ];
    for (mut oracle, reason) in cases {
        let error = ttt(Vec::new(), &mut *oracle, &over("ab")).unwrap_err().to_string();
        assert!(error.starts_with(&format!("on the word `b`, the teacher {reason}")), "{error}");
        assert!(ends(&number), "{reason}");
    }
}

#[test]
fn a_program_that_answers_unasked_is_caught() {
    let error = ttt(Vec::new(), &mut Program::new("yes 1"), &over("ab")).unwrap_err();
    assert!(error.to_string().ends_with("wrote more than one line"), "{error}");
}

#[test]
fn symbols_that_a_line_cannot_hold_are_refused() {
    for symbol in ["ε", "\n", "get x"] {
        let error = ttt(Vec::new(), &mut Program::new("cat"), &Inquiry::over(["a", symbol]));
        assert!(error.unwrap_err().to_string().contains("cannot be written on a line"));
    }
}

#[test]
fn an_interrupted_run_resumes_without_asking_again() {
    let folder = tempfile::tempdir().unwrap();
    let (path, inquiry) = (folder.path().join("answers"), Inquiry { tests: 200, ..over("ab") });
    let mut mortal = Program::new(
        "for n in 1 2 3 4 5 6 7 8; do read -r w; case $w in *ab*) echo 1;; *) echo 0;; esac; done",
    );
    ttt(Vec::new(), &mut Journal::open(&path, &mut mortal).unwrap(), &inquiry).unwrap_err();
    let kept = fs::read_to_string(&path).unwrap();
    assert_eq!(kept.lines().count(), 8);
    fs::write(&path, kept + "0\tbba").unwrap();

    let mut asked = 0;
    let mut truth = |word: &str| {
        asked += 1;
        word.contains("ab")
    };
    let first = ttt(Vec::new(), &mut Journal::open(&path, &mut truth).unwrap(), &inquiry).unwrap();
    assert_eq!(asked + 8, first.membership_queries);
    let mut absent = Program::new("exit 1");
    let mut journal = Journal::open(&path, &mut absent).unwrap();
    let again = ttt(Vec::new(), &mut journal, &inquiry).unwrap();
    assert_eq!(journal.recalled(), first.membership_queries);
    assert_agrees(&again.model, &words("ab", 8), |word| word.contains("ab"));
}

#[test]
fn a_file_that_is_no_journal_is_refused() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for (text, reason) in [("1\ta\nnotes", "line 2 is not"), ("1\tab\n0\tab\n", "`ab`")] {
        fs::write(&file, text).unwrap();
        let error = Journal::open(file.path(), &mut |_: &str| true).unwrap_err();
        assert!(error.to_string().contains(reason), "{error}");
    }
}
