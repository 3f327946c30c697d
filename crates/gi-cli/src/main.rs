//! The `gi` command.

fn main() -> std::process::ExitCode {
    gi_cli::run()
}
