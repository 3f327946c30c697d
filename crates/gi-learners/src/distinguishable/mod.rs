//! Learners of function distinguishable languages, from positive words.
