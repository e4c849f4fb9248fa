//! What a user sees: the binary, run on files and servers that each test sets up.

mod scan;
mod support;
