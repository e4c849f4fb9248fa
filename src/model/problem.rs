use std::{fmt, path::Path, sync::Arc};

use super::Location;

/// Something that could not be checked. A run with one never counts as clean.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Problem {
    /// The file, if there is one.
    pub file: Option<Arc<Path>>,
    /// Line and column, from 1.
    pub position: Option<(usize, usize)>,
    /// The server, if the problem is with one.
    pub server: Option<String>,
    /// The cause. It may quote hostile text.
    pub message: String,
}

impl Problem {
    /// A problem with no particular place.
    pub fn new(message: impl fmt::Display) -> Self {
        Self { message: message.to_string(), ..Self::default() }
    }

    /// A problem with a whole file.
    pub fn in_file(file: &Path, message: impl fmt::Display) -> Self {
        Self { file: Some(file.into()), ..Self::new(message) }
    }

    /// A problem at a place in a file.
    pub(crate) fn at(location: Location, message: impl fmt::Display) -> Self {
        Self { file: location.file, position: Some((location.line, location.column)), ..Self::new(message) }
    }

    /// Names the server that the problem is with.
    pub(crate) fn on_server(self, server: &str) -> Self {
        Self { server: Some(server.to_owned()), ..self }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.position) {
            (Some(file), Some((line, column))) => write!(f, "{}:{line}:{column}: ", file.display())?,
            (Some(file), None) => write!(f, "{}: ", file.display())?,
            (None, Some((line, column))) => write!(f, "line {line}, column {column}: ")?,
            (None, None) => {}
        }
        if let Some(server) = &self.server {
            write!(f, "server {server}: ")?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for Problem {}
