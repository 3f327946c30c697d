//! AT&T text: a line `from to in out [weight]` or `from to symbol [weight]` for each edge, and
//! `state [weight]` for each final state. The first line is the start's. A weight is -ln(probability).

use gi_core::{Hypothesis, Nfa, Spelled};
use rustc_hash::FxHashSet;

use super::draft::Draft;
use super::reachable;
use crate::model::Export;
use crate::text::quote;
use crate::{Error, Result};

/// How OpenFst's users, foma and HFST name the empty edge. `0` is a symbol like any other.
const EMPTY: [&str; 4] = ["<eps>", "<epsilon>", "@0@", "@_EPSILON_SYMBOL_@"];

/// HFST's names for what would end a field.
const BLANKS: [(&str, &str); 2] = [(" ", "@_SPACE_@"), ("\t", "@_TAB_@")];

/// OpenFst's weight for a state that is listed, but not final.
const NEVER: &str = "Infinity";

pub(in crate::model) fn write(automaton: &Spelled<Nfa>) -> Result<String> {
    let symbols = automaton.alphabet.texts().map(escape).collect::<Result<Vec<_>>>()?;
    let nfa = reachable(&automaton.value)?;
    let weight = |chance: f64| if chance < 1.0 { format!("\t{}", -chance.ln()) } else { "".into() };
    let edges = nfa.edges().map(|(from, edge)| {
        let symbol = &symbols[edge.letter as usize];
        format!("{from}\t{}\t{symbol}\t{symbol}{}\n", edge.to, weight(edge.weight))
    });
    let accepting = nfa.states().filter(|&state| nfa.is_accepting(state));
    let stops = accepting.map(|state| format!("{state}{}\n", weight(nfa.stop(state))));
    let text: String = edges.chain(stops).collect();
    Ok(if text.is_empty() { format!("0\t{NEVER}\n") } else { text })
}

fn escape(symbol: &str) -> Result<String> {
    let field =
        BLANKS.iter().fold(symbol.to_owned(), |text, (blank, name)| text.replace(blank, name));
    if unescape(&field).as_deref() == Some(symbol) && !field.contains(['\n', '\r', '\x0c']) {
        return Ok(field);
    }
    let reason = format!("the symbol {symbol:?} would be read as something else");
    Err(Export::Att.refuse(reason, Export::Grammar))
}

/// The symbol that `field` names; nothing for the empty edge.
fn unescape(field: &str) -> Option<std::borrow::Cow<'_, str>> {
    let restore = |text: String, (blank, name): &(&str, &str)| text.replace(name, blank);
    match field {
        _ if EMPTY.contains(&field) => None,
        _ if field.contains('@') => Some(BLANKS.iter().fold(field.to_owned(), restore).into()),
        _ => Some(field.into()),
    }
}

/// The fields of each line that has any, and its number.
fn rows(text: &str) -> impl Iterator<Item = (Vec<&str>, u64)> {
    let fields = text.lines().map(|line| line.split_ascii_whitespace().collect::<Vec<_>>());
    fields.zip(1..).filter(|(fields, _)| !fields.is_empty())
}

fn is_state(field: &str) -> bool {
    field.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether `text` is AT&T text, whatever its name. Words of numbers can look much like it, so
/// this asks for edges of one width and then final states.
pub(in crate::model) fn opens(text: &str) -> bool {
    const FINAL: Option<usize> = Some(1);
    // The number of fields of an edge; nothing for a line that is neither an edge nor a state.
    let mut widths = rows(text).map(|(fields, _)| match fields[..] {
        [from, to, _, ..] if is_state(from) && is_state(to) && fields.len() <= 5 => {
            Some(fields.len())
        }
        [state] if is_state(state) => FINAL,
        [state, weight] if is_state(state) && weight.parse::<f64>().is_ok() => FINAL,
        _ => None,
    });
    match widths.next().flatten() {
        None => false,
        FINAL => widths.next().is_none() && text.split_whitespace().next() == Some("0"),
        Some(first) => {
            let mut seen = FxHashSet::from_iter([Some(first)]);
            widths.for_each(|width| _ = seen.insert(width));
            let has = |width| seen.contains(&width);
            has(FINAL) && !(has(None) || has(Some(3)) && has(Some(5)))
        }
    }
}

/// Whether an edge gives its symbol once, so that a fourth field is a weight.
fn is_acceptor(text: &str) -> bool {
    let decides = |(fields, _): (Vec<&str>, u64)| match fields[..] {
        [_, _, _] => Some(true),
        [_, _, input, output] if input == output => Some(false),
        [_, _, _, last] if last.contains('.') && last.parse::<f64>().is_ok() => Some(true),
        [_, _, _, _, _] => Some(false),
        _ => None,
    };
    rows(text).find_map(decides).unwrap_or(false)
}

pub(in crate::model) fn read(name: &str, text: &str) -> Result<Spelled<Hypothesis>> {
    let is_acceptor = is_acceptor(text);
    let mut draft = Draft::new(text.split_ascii_whitespace().next().unwrap_or("0"));
    for (fields, line) in rows(text) {
        add(&mut draft, &fields, is_acceptor).map_err(|cause| Error::at(name, line, cause))?;
    }
    draft.finish(name)
}

fn add(draft: &mut Draft, fields: &[&str], is_acceptor: bool) -> Result<(), String> {
    let states = &fields[..if fields.len() > 2 { 2 } else { 1 }];
    if let Some(field) = states.iter().find(|field| !is_state(field)) {
        return Err(format!("{} is not the number of a state", quote(field)));
    }
    let (from, to, symbol, weight) = match *fields {
        [state, ref weight @ ..] if weight.len() < 2 => {
            draft.add_stop(state, probability(weight)?);
            return Ok(());
        }
        [from, to, symbol, ref weight @ ..] if is_acceptor && weight.len() < 2 => {
            (from, to, symbol, weight)
        }
        [from, to, input, output, ref weight @ ..] if !is_acceptor && weight.len() < 2 => {
            if input != output {
                return Err(format!(
                    "this edge reads `{input}` and writes `{output}`, so this is a transducer; \
                     gi reads automata that accept or reject"
                ));
            }
            (from, to, input, weight)
        }
        _ => {
            let shape = if is_acceptor { "from to symbol" } else { "from to in out" };
            return Err(format!("{} fields, where edges are `{shape} [weight]`", fields.len()));
        }
    };
    draft.add_edge(from, unescape(symbol).as_deref(), to, probability(weight)?);
    Ok(())
}

fn probability(weight: &[&str]) -> Result<f64, String> {
    let Some(field) = weight.first() else { return Ok(1.0) };
    let weight = field.parse::<f64>().ok().filter(|weight| !weight.is_nan());
    weight.map(|weight| (-weight).exp()).ok_or_else(|| format!("{} is not a weight", quote(field)))
}
