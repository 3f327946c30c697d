//! A full `gi` with the stages of this crate in it.

// Without this line the linker would leave the stages out.
use gi_example_plugin as _;

fn main() -> std::process::ExitCode {
    gi_cli::run()
}
