//! What a picture of a model shows, whichever format it is drawn in.

use gi_core::{
    Alphabet, Budget, Dfa, Element, Grammar, Hypothesis, Nfa, NfaEdge, Rule, Spelled, Stage, State,
    Symbol,
};

use super::visible;
use crate::Result;
use crate::model::automaton::reachable;
use crate::model::export::Source;
use crate::model::rounded;

/// The most letters that one arrow lists, and the width at which the list goes on below.
const LISTED: usize = 64;
const LINE: usize = 22;

/// One or more automata over the same letters.
pub(super) struct Sheet {
    /// What they are. Without a caption, there is one plain automaton of the user's own words.
    pub caption: Option<String>,
    /// Each with the name of its nonterminal, in a transition network.
    pub automata: Vec<(Option<String>, Nfa)>,
    pub letters: Vec<String>,
    /// The letters from this one on are nonterminals.
    first_call: Symbol,
}

/// The edges from one state to another, joined.
pub(super) struct Arrow {
    pub from: State,
    pub to: State,
    pub lines: Vec<String>,
    /// Whether it stands for nonterminals, not for symbols.
    pub is_call: bool,
}

impl Sheet {
    pub fn of(source: &Source) -> Result<Self> {
        let Source { model, budget, .. } = *source;
        let coding = (!model.codec().steps().is_empty())
            .then(|| format!("over the letters of {}", model.transforms().expression()));
        if let Hypothesis::Stochastic(automaton) = model.hypothesis() {
            let coding = coding.map_or(String::new(), |coding| format!(" {coding},"));
            let caption = format!("An automaton{coding} with unsmoothed probabilities");
            let nfa = reachable(&automaton.probabilities()?)?;
            return Ok(Self::single(Some(caption), model.letters(), nfa));
        }
        if !model.is_weighted()
            && let Some(Spelled { alphabet, value }) = model.automaton(budget)?
        {
            return Ok(Self::single(None, &alphabet, Nfa::from(&value)));
        }
        if let (Hypothesis::Grammar(grammar), Some(coding)) = (model.hypothesis(), &coding)
            && grammar.fan_out() == 1
            && model.class().within.fan_out().is_none()
        {
            let base = Spelled { alphabet: model.letters().clone(), value: grammar.clone() };
            let sheet = Self::network(&base, budget)?;
            return Ok(Self { caption: Some(format!("A transition network, {coding}")), ..sheet });
        }
        if let Some(coding) = coding
            && let Some(Spelled { alphabet, value }) = model.control_automaton(budget)?
        {
            let caption = format!("The control automaton, {coding}");
            return Ok(Self::single(Some(caption), &alphabet, Nfa::from(&value)));
        }
        Self::network(&source.context_free()?, budget)
    }

    fn single(caption: Option<String>, letters: &Alphabet, nfa: Nfa) -> Self {
        let (letters, first_call) = (letters.clone().into(), letters.symbols().end);
        Self { caption, automata: vec![(None, nfa)], letters, first_call }
    }

    /// An automaton of the right sides of each nonterminal.
    fn network(grammar: &Spelled<Grammar>, budget: &Budget) -> Result<Self> {
        let Spelled { alphabet, value: grammar } = grammar;
        let first_call = alphabet.symbols().end;
        let mut letters: Vec<String> = alphabet.clone().into();
        let mut automata = Vec::new();
        for nonterminal in grammar.nonterminals() {
            let name = grammar.name(nonterminal).into_owned();
            let mut nfa = paths(grammar.rules_of(nonterminal), first_call)?;
            if !grammar.is_weighted() {
                nfa = Nfa::from(&Dfa::minimize(&nfa.determinize(budget)?));
            }
            automata.push((Some(name.clone()), reachable(&nfa)?));
            letters.push(name);
        }
        let caption = Some("A transition network: a dashed arrow calls a nonterminal".to_owned());
        Ok(Self { caption, automata, letters, first_call })
    }

    /// The arrows of `nfa`, which is one of the automata.
    pub fn arrows(&self, nfa: &Nfa) -> impl Iterator<Item = Arrow> {
        let key = |edge: &NfaEdge| (edge.to, edge.letter >= self.first_call);
        nfa.states().flat_map(move |from| {
            let mut edges = nfa.edges_from(from).to_vec();
            edges.sort_by_key(key);
            let arrow = |parallel: &[NfaEdge]| {
                let (to, is_call) = key(&parallel[0]);
                Arrow { from, to, lines: self.label(parallel), is_call }
            };
            edges.chunk_by(|a, b| key(a) == key(b)).map(arrow).collect::<Vec<_>>()
        })
    }

    fn label(&self, parallel: &[NfaEdge]) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for edge in parallel.iter().take(LISTED) {
            let letter = match visible(&self.letters[edge.letter as usize]) {
                comma if comma == "," => "\",\"".to_owned(),
                letter => letter,
            };
            match (lines.last_mut(), probability(edge.weight)) {
                (_, Some(probability)) => lines.push(format!("{letter} {probability}")),
                (Some(line), _) if line.chars().count() + letter.chars().count() < LINE => {
                    *line += &format!(", {letter}");
                }
                _ => lines.push(letter),
            }
        }
        let unlisted = parallel.len().saturating_sub(LISTED);
        lines.extend((unlisted > 0).then(|| format!("and {unlisted} more")));
        lines
    }
}

/// The number of `state`, and below it the probability of stopping there.
pub(super) fn state_label(nfa: &Nfa, state: State) -> Vec<String> {
    std::iter::once(state.to_string()).chain(probability(nfa.stop(state))).collect()
}

fn probability(weight: f64) -> Option<String> {
    (0.0 < weight && weight < 1.0).then(|| format!("[{}]", rounded(weight, 3)))
}

/// A path from state 0 to state 1 for each rule, with its probability on the first edge.
fn paths(rules: &[Rule], first_call: Symbol) -> gi_core::Result<Nfa> {
    let (mut stops, mut edges) = (vec![0.0, 1.0], Vec::new());
    for rule in rules {
        let (mut from, mut weight, mut elements) = (0, rule.weight, rule.elements().peekable());
        if elements.peek().is_none() {
            stops[0] += weight;
        }
        while let Some(element) = elements.next() {
            let letter = match element {
                Element::Terminal(symbol) => symbol,
                Element::Nonterminal(child) => first_call + child,
            };
            let to = if elements.peek().is_some() { stops.len() as State } else { 1 };
            stops.resize(stops.len().max(to as usize + 1), 0.0);
            edges.push((from, NfaEdge { letter, to, weight }));
            (from, weight) = (to, 1.0);
        }
    }
    Nfa::weighted(stops, edges)
}
