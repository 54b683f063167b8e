#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| symlife_fuzz::parameters("model_parameters.py", data));
