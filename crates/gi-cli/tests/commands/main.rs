//! The `gi` command, run as a user runs it.

mod errors;
mod manual;
mod plugins;
mod words;

use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// An empty folder but for a link to the examples, with `gi` on the path.
struct Shell(TempDir);

struct Outcome {
    status: Option<i32>,
    out: String,
    errors: String,
}

impl Shell {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::os::unix::fs::symlink(repository().join("examples"), folder.path().join("examples"))
            .unwrap();
        Self(folder)
    }

    fn run(&self, script: &str) -> Outcome {
        let programs = Path::new(env!("CARGO_BIN_EXE_gi")).parent().unwrap();
        let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
        let output = Command::new("sh")
            .args(["-c", script])
            .env("PATH", path)
            .current_dir(&self.0)
            .output()
            .unwrap();
        let [out, errors] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Outcome { status: output.status.code(), out, errors }
    }

    #[track_caller]
    fn ok(&self, script: &str) -> String {
        let outcome = self.run(script);
        assert_eq!(outcome.status, Some(0), "{script}\n{}", outcome.errors);
        outcome.out
    }

    #[track_caller]
    fn json(&self, script: &str) -> serde_json::Value {
        serde_json::from_str(&self.ok(script)).unwrap()
    }

    /// Asserts that `script` ends in an error that says `cause`.
    #[track_caller]
    fn refuses(&self, script: &str, cause: &str) {
        let outcome = self.run(script);
        assert!(
            outcome.status == Some(2) && outcome.errors.contains(cause),
            "{script}: {:?} {}",
            outcome.status,
            outcome.errors
        );
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::write(self.0.path().join(name), text).unwrap();
    }
}
