//! The commands, a file each.

use crate::console::Console;
use crate::error::Result;

/// How a command that did its work ends.
pub enum Answer {
    Yes,
    No,
}

macro_rules! commands {
    ($($module:ident::$command:ident),* $(,)?) => {
        #[derive(Debug, clap::Subcommand)]
        pub enum Command {
            $($command(Box<$module::$command>),)*
        }

        impl Command {
            pub fn run(self, console: &mut Console) -> Result<Answer> {
                match self {
                    $(Self::$command(command) => command.run(console),)*
                }
            }
        }
    };
}

mod auto;
mod check;
mod class;
mod completions;
mod decode;
mod encode;
mod equiv;
mod eval;
mod export;
mod learn;
mod list;
mod parse;
mod query;
mod sample;
mod schema;
mod score;

commands![
    learn::Learn,
    auto::Auto,
    query::Query,
    class::Class,
    check::Check,
    score::Score,
    eval::Eval,
    parse::Parse,
    sample::Sample,
    equiv::Equiv,
    export::Export,
    encode::Encode,
    decode::Decode,
    list::List,
    schema::Schema,
    completions::Completions,
];
