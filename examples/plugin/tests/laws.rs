//! The laws that every stage must keep.

use gi_example_plugin as _;
use gi_plugins::prelude::*;

#[test]
fn the_stages_of_this_crate_conform() {
    conformance::check_package(env!("CARGO_PKG_NAME")).unwrap();
}
