//! Learners that merge the states of a prefix tree, red by blue.
