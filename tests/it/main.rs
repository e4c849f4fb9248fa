//! What a user sees: the binary, run on files and servers that each test sets up.

mod calls;
mod capture;
mod configs;
mod deep;
mod guard_properties;
mod hostile;
mod input;
mod instructions;
mod lockfile;
mod manual;
mod matching;
mod pin_properties;
mod pinning;
mod planted;
mod quarantine;
mod real;
mod relay;
mod report;
mod rules;
mod scan;
mod scan_properties;
mod snapshots;
mod support;
mod unread;
mod vet;
mod wrap;
