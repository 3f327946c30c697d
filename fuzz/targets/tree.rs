//! [`gi_fuzz::tree`] under libFuzzer.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    gi_fuzz::tree(bytes);
});
