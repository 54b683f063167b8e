#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| symlife_fuzz::pattern(&["#MCell\n", "#MCell\n#L "], data));
