//! A shell command that is never waited for without a limit, and leaves no process behind.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

/// The longest that a caller is kept from checking its budget.
pub(crate) const PATIENCE: Duration = Duration::from_millis(20);

/// A program that writes more lines than this ahead of its reader has to wait.
const LINES_AHEAD: usize = 1024;

/// A running command. Dropping it kills it, and on Unix all that it started.
#[derive(Debug)]
pub(crate) struct Process(Child);

impl Process {
    /// Has `sh` run `command` with that standard input, output and error.
    pub fn start(command: &str, [input, output, errors]: [Stdio; 3]) -> io::Result<Self> {
        let mut shell = Command::new("sh");
        shell.args(["-c", command]).stdin(input).stdout(output).stderr(errors);
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut shell, 0);
        shell.spawn().map(Self)
    }

    /// How it ended, if it does within `time`.
    pub fn wait(&mut self, time: Duration) -> io::Result<Option<ExitStatus>> {
        let start = Instant::now();
        loop {
            match self.0.try_wait()? {
                None if start.elapsed() < time => pause(start.elapsed()),
                status => return Ok(status),
            }
        }
    }
}

/// Sleeps for a small part of the time that was `waited` already.
pub(crate) fn pause(waited: Duration) {
    thread::sleep((waited / 16).clamp(Duration::from_micros(50), PATIENCE));
}

impl Drop for Process {
    fn drop(&mut self) {
        // Each of these fails only if there is nothing left to end.
        #[cfg(unix)]
        {
            use nix::sys::signal::{Signal, killpg};
            let _ = killpg(nix::unistd::Pid::from_raw(self.0.id() as i32), Signal::SIGKILL);
        }
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// What came of waiting for a line.
#[derive(Debug)]
pub(crate) enum Heard {
    /// A line, with its line break if it had one.
    Line(Vec<u8>),
    Nothing,
    /// The program closed its output.
    End,
}

/// A command that is written to and read from without blocking. Its errors go to ours.
#[derive(Debug)]
pub(crate) struct Conversation {
    pub process: Process,
    input: Option<Sender<Vec<u8>>>,
    lines: Receiver<Vec<u8>>,
}

impl Conversation {
    /// Starts `command`. A line of more than `longest_line` bytes comes in pieces.
    pub fn start(command: &str, longest_line: u64) -> io::Result<Self> {
        let mut process =
            Process::start(command, [Stdio::piped(), Stdio::piped(), Stdio::inherit()])?;
        let pipes = process.0.stdin.take().zip(process.0.stdout.take());
        let (mut stdin, stdout) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
        let (input, to_write) = mpsc::channel::<Vec<u8>>();
        thread::Builder::new()
            .spawn(move || to_write.iter().try_for_each(|text| stdin.write_all(&text)))?;
        let (heard, lines) = mpsc::sync_channel(LINES_AHEAD);
        thread::Builder::new().spawn(move || {
            let mut reader = BufReader::new(stdout);
            let read_line = || {
                let mut line = Vec::new();
                let length =
                    reader.by_ref().take(longest_line).read_until(b'\n', &mut line).ok()?;
                (length > 0).then_some(line)
            };
            std::iter::from_fn(read_line).try_for_each(|line| heard.send(line))
        })?;
        Ok(Self { process, input: Some(input), lines })
    }

    /// Queues `text` for its input. A program that no longer reads shows that by its output.
    pub fn say(&self, text: Vec<u8>) {
        let _ = self.input.as_ref().map(|input| input.send(text));
    }

    /// Closes its input, once all that is queued has been written.
    pub fn finish(&mut self) {
        self.input = None;
    }

    /// Waits up to `time` for its next line.
    pub fn listen(&self, time: Duration) -> Heard {
        match self.lines.recv_timeout(time) {
            Ok(line) => Heard::Line(line),
            Err(RecvTimeoutError::Timeout) => Heard::Nothing,
            Err(RecvTimeoutError::Disconnected) => Heard::End,
        }
    }
}
