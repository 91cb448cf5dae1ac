//! The files that starcube reads and writes.
