//! Compiles the built-in rule packs.

fn main() {}
