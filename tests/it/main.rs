//! What a user sees: the binary, run on files and servers that each test sets up.

mod configs;
mod pin_properties;
mod pinning;
mod report;
mod scan;
mod support;
mod vet;
mod wrap;
