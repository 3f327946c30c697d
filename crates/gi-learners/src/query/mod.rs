//! Learners of automata that ask a teacher.
