//! Text tables, gzip and encodings. The first line holds the flags.
#![no_main]

use starcube_fuzz::{check_table, split};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    split(data).map(|(flags, file)| check_table(flags, file));
});
