#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| symlife_fuzz::pattern(&["#Life 1.05\n"], data));
