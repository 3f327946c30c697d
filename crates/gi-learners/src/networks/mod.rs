//! Learners of transition networks.
