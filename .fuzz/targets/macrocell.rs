#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| symlife_fuzz::pattern(&["[M2]\n", "[M2]\n#R Immigration\n"], data));
