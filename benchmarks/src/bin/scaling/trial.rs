//! One job in a folder of inputs, under a cap on memory and on time.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use gi_benchmarks::{Result, Run, gi, run_into};

use crate::inputs::{FILES, Words};

/// The address space and the processor time that a job gets.
const KILOBYTES: u32 = 2_000_000;
const SECONDS: u32 = 60;

/// How a job ended.
pub enum Outcome {
    Done(Run),
    /// With an error that names its cause.
    Refused(Run),
    /// At the cap on time.
    Unfinished,
    /// At the cap on memory, or by a panic.
    Crashed,
}

/// Runs `program` in `folder`, under the cap.
pub fn capped(program: &Path, arguments: &[&str], folder: &Path, out: Stdio) -> Result<Outcome> {
    let cap = format!(r#"ulimit -v {KILOBYTES}; ulimit -t {SECONDS}; exec "$@""#);
    let mut command = Command::new("sh");
    command.args(["-c", &cap, "sh"]).arg(program).args(arguments).current_dir(folder);
    let (status, run) = run_into(&mut command, out)?;
    Ok(match status.code() {
        Some(0 | 1) => Outcome::Done(run),
        Some(2) => Outcome::Refused(run),
        _ if run.cpu > 0.99 * f64::from(SECONDS) => Outcome::Unfinished,
        _ => Outcome::Crashed,
    })
}

/// A folder in which each input is made when a job first names it.
pub struct Inputs {
    folder: tempfile::TempDir,
    words: Words,
    /// What `model.json` and `wider.json` are learned by.
    pipelines: [&'static str; 2],
}

impl Inputs {
    pub fn new(words: Words, pipelines: [&'static str; 2]) -> Result<Self> {
        Ok(Self { folder: tempfile::tempdir()?, words, pipelines })
    }

    /// Runs `gi`, which may find that an input could not be made.
    pub fn command(&self, arguments: &[&str]) -> Result<Outcome> {
        self.command_into(arguments, Stdio::null())
    }

    fn command_into(&self, arguments: &[&str], out: Stdio) -> Result<Outcome> {
        self.provide(arguments)?;
        capped(Path::new(gi()?.get_program()), arguments, self.folder.path(), out)
    }

    /// Runs this program for one call of the library. Its output is the seconds that the call took.
    pub fn call(&self, arguments: &[&str]) -> Result<Outcome> {
        self.provide(arguments)?;
        let arguments = [&[crate::CALL], arguments].concat();
        capped(&std::env::current_exe()?, &arguments, self.folder.path(), Stdio::piped())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn provide(&self, arguments: &[&str]) -> Result<()> {
        let [own, wider] = self.pipelines;
        for &name in arguments.iter().take_while(|&&argument| argument != "-o") {
            let learn =
                |pipeline: &str| self.command(&["learn", pipeline, "lines.txt", "-o", name]);
            match name.split_once('.') {
                _ if self.path(name).exists() => {}
                _ if FILES.contains(&name) => self.words.write(&self.path(name))?,
                Some(("model", "json")) => drop(learn(own)?),
                Some(("wider", "json")) => drop(learn(wider)?),
                Some(("reversed", "json")) => drop(learn(&format!("reverse | {own}"))?),
                Some(("exported", format)) => {
                    let file = File::create(self.path(name))?;
                    self.command_into(&["export", "model.json", "--to", format], file.into())?;
                }
                _ => {}
            }
        }
        Ok(())
    }
}
