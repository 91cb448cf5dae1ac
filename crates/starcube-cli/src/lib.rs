//! The `starcube` command.
