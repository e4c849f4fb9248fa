//! The way in for a program that holds a tool list in memory.

use std::io::Read;

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::{Finding, Problem, Scanner, Server, input};

/// The servers in a tool list of any shape, in JSON or YAML. `name` is for a server that has none.
///
/// It is an error if any part could not be read, as with one page of a longer list, or if there is no server at all.
pub fn read_servers(bytes: &[u8], name: &str) -> Result<Vec<Server>, Problem> {
    let mut text = String::new();
    let mut decoder = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
    decoder.read_to_string(&mut text).map_err(Problem::new)?;
    let (servers, problems) = input::servers_in(text, name);
    match problems.into_iter().next() {
        Some(problem) => Err(problem),
        None if servers.is_empty() => Err(Problem::new("no tool list was found")),
        None => Ok(servers),
    }
}

/// As [`read_servers`], for the answer of one server. It gets `name`, whatever it calls itself.
pub fn read_server(bytes: &[u8], name: &str) -> Result<Server, Problem> {
    let items = read_servers(bytes, name)?.into_iter().flat_map(|server| server.items).collect();
    Ok(Server { name: name.to_owned(), items })
}

impl Scanner {
    /// Judges each server of [`read_servers`] alone. Findings of every severity come in input order.
    pub fn scan_bytes(&self, bytes: &[u8], name: &str) -> Result<Vec<Finding>, Problem> {
        let servers = read_servers(bytes, name)?;
        if !servers.iter().any(Server::has_substance) {
            return Err(Problem::new(Server::NO_SUBSTANCE));
        }
        Ok(servers.iter().flat_map(|server| self.scan(server)).collect())
    }
}
