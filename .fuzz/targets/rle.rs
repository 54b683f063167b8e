#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| symlife_fuzz::pattern(
    &["", "x = 3, y = 3, rule = ", "x = 3, y = 1\n"],
    data
));
