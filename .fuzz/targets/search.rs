#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| symlife_fuzz::search(data));
