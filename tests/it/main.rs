//! What a user sees: the binary, run on files and servers that each test sets up.

mod pin_properties;
mod scan;
mod support;
