//! What the benchmarks share: finding programs, measuring a process, and printing a table.

use std::io::Read;
use std::path::PathBuf;
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Instant, SystemTime};

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use wait4::Wait4;

/// A benchmark stops at its first error, whatever that is.
pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// What one run of a program took.
#[derive(Debug, Clone)]
pub struct Run {
    /// User and system time of the whole process, in seconds.
    pub cpu: f64,
    /// Time on the clock, in seconds.
    pub wall: f64,
    /// Peak resident memory, in megabytes.
    pub megabytes: f64,
    /// Its standard output, unless that was sent elsewhere.
    pub output: String,
    /// Its standard error.
    pub errors: String,
}

/// Runs `command` to its end and keeps its output. Fails if it does.
pub fn measure(command: &mut Command) -> Result<Run> {
    measure_into(command, Stdio::piped())
}

/// Runs `command` to its end with its output sent to `output`. Fails if it does.
pub fn measure_into(command: &mut Command, output: impl Into<Stdio>) -> Result<Run> {
    let (status, run) = run_into(command, output)?;
    if !status.success() {
        return Err(format!("{command:?}: {status}\n{}", run.errors).into());
    }
    Ok(run)
}

/// Runs `command` to its end, whatever that is, with its output sent to `output`.
pub fn run_into(command: &mut Command, output: impl Into<Stdio>) -> Result<(ExitStatus, Run)> {
    let errors = tempfile::NamedTempFile::new()?;
    let start = Instant::now();
    let mut child = command.stdout(output).stderr(errors.reopen()?).spawn()?;
    let mut output = String::new();
    if let Some(mut pipe) = child.stdout.take() {
        pipe.read_to_string(&mut output)?;
    }
    let used = child.wait4()?;
    let wall = start.elapsed().as_secs_f64();
    let errors = String::from_utf8_lossy(&std::fs::read(errors)?).into_owned();
    let cpu = (used.rusage.utime + used.rusage.stime).as_secs_f64();
    let megabytes = used.rusage.maxrss as f64 / 1e6;
    Ok((used.status, Run { cpu, wall, megabytes, output, errors }))
}

/// The `gi` that was built beside this benchmark.
pub fn gi() -> Result<Command> {
    let path = std::env::current_exe()?.with_file_name("gi");
    if !path.exists() {
        return Err("build gi first: cargo build --release".into());
    }
    Ok(Command::new(path))
}

/// The path in the environment variable `name`. Says so if there is none.
pub fn peer(name: &str) -> Option<PathBuf> {
    let path = std::env::var_os(name).map(PathBuf::from);
    if path.is_none() {
        println!("{name} is not set, so that peer is left out.");
    }
    path
}

/// The folder of public data, which is the first argument.
pub fn data_folder() -> Result<PathBuf> {
    Ok(std::env::args_os().nth(1).ok_or("give the data folder as the first argument")?.into())
}

/// A generator seeded from `GI_SEED`, or else afresh. Prints the seed.
pub fn random() -> Result<ChaCha8Rng> {
    let seed = match std::env::var("GI_SEED") {
        Ok(seed) => seed.parse()?,
        Err(_) => SystemTime::UNIX_EPOCH.elapsed()?.as_secs(),
    };
    println!("GI_SEED={seed}\n");
    Ok(ChaCha8Rng::seed_from_u64(seed))
}

/// Prints the head of a Markdown table.
pub fn header(columns: &[&str]) {
    println!("| {} |\n|{}", columns.join(" | "), " --- |".repeat(columns.len()));
}
