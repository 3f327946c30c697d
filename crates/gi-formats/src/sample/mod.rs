//! Reading samples.
