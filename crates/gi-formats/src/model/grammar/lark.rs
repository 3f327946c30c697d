//! Context-free grammars for Lark's default parser, which is Earley's and takes any of them.

use gi_core::{Element, Grammar, Numbering, Rule, Spelled};

use super::layout;
use crate::model::export::Gap;

pub(in crate::model) fn write(grammar: &Spelled<Grammar>, gap: Gap) -> String {
    let Spelled { alphabet, value: grammar } = grammar;
    let own_names = grammar.nonterminals().skip(1).map(|one| identifier(&grammar.name(one), "n_"));
    let names = layout::distinct(std::iter::once("start".to_owned()).chain(own_names));
    let terminals = match gap {
        Gap::Blank => {
            layout::distinct(alphabet.texts().map(|text| identifier(text, "t_").to_uppercase()))
        }
        _ => alphabet.texts().map(literal).collect(),
    };
    let alternative = |rule: &Rule| {
        let text = |element| match element {
            Element::Terminal(symbol) => format!(" {}", terminals[symbol as usize]),
            Element::Nonterminal(child) => format!(" {}", names[child as usize]),
        };
        rule.elements().map(text).collect::<String>()
    };
    let mut text = String::new();
    for (lhs, rules) in layout::definitions(grammar) {
        // Lark refuses a rule that is there twice.
        let alternatives: Numbering<String> = rules.iter().map(alternative).collect();
        let name = &names[lhs as usize];
        let bar = format!("\n{}|", " ".repeat(name.len()));
        text += &format!("{name}:{}\n", Vec::from_iter(alternatives).join(&bar));
    }
    if gap == Gap::Blank {
        // Without the look ahead, `12` would also be read as `1` and `2`.
        text += "\n// A blank or the end follows each symbol.\n";
        for (name, symbol) in terminals.iter().zip(alphabet.texts()) {
            text += &format!("{name}: {} /(?!\\S)/\n", literal(symbol));
        }
    }
    if gap != Gap::Nothing {
        text += "%ignore /[ \\t]/\n";
    }
    text
}

/// `text` as a name in lower case. `prefix` comes first if that would not start with a letter.
fn identifier(text: &str, prefix: &str) -> String {
    let name = text.replace(|c: char| !c.is_ascii_alphanumeric(), "_").to_lowercase();
    if name.starts_with(char::is_alphabetic) { name } else { format!("{prefix}{name}") }
}

fn literal(symbol: &str) -> String {
    let escape = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if c.is_control() => format!("\\x{:02x}", u32::from(c)),
        _ => c.to_string(),
    };
    format!("\"{}\"", symbol.chars().map(escape).collect::<String>())
}
