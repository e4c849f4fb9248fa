//! `--server`, which narrows a command to some servers.

use crate::model::Problem;

#[derive(Clone, Debug, Default, clap::Args)]
pub struct ServerFilter {
    /// Only this server (repeatable)
    #[arg(long = "server", value_name = "NAME")]
    only_servers: Vec<String>,
}

impl ServerFilter {
    pub fn is_given(&self) -> bool {
        !self.only_servers.is_empty()
    }

    pub fn wants(&self, server: &str) -> bool {
        !self.is_given() || self.only_servers.iter().any(|name| name == server)
    }

    /// Whether [`Self::unmet`] has a use for this name: it was asked for, or may have been meant.
    pub fn resembles(&self, server: &str) -> bool {
        self.only_servers.iter().any(|name| server.contains(name))
    }

    /// A problem for each name that none of `servers` has, since a misspelling would pass unnoticed.
    pub fn unmet<'s>(&self, servers: impl Iterator<Item = &'s String> + Clone) -> Vec<Problem> {
        let problem = |name: &String| {
            let near = servers.clone().find(|server| server.contains(name));
            let hint = near.map(|near| format!("; did you mean {near}?")).unwrap_or_default();
            Problem::new(format!("--server {name}: no server has this name{hint}"))
        };
        self.only_servers.iter().filter(|name| servers.clone().all(|server| server != *name)).map(problem).collect()
    }
}
