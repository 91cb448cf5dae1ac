//! Networks and the machine that simulates them.
