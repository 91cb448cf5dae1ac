//! Parallel algorithms on interconnection networks.
