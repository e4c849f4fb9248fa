//! The `toolvet` command.

fn main() {}
