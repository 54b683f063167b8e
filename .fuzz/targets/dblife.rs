#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| symlife_fuzz::pattern(&["1k@!\n", "!\n2.O\n"], data));
