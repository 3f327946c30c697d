//! Teachers that are programs.
