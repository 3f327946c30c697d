//! Automata, grammars and pictures in the formats of other tools.
