//! `toolvet approve` with options for the sandbox and no server: it changes what an approved server may reach.

use std::path::Path;

use super::terminal;
use crate::{
    model::Problem,
    pin::Lockfile,
    report::Status,
    text::visible,
    vet::{Confinement, Wish},
};

pub fn replace(path: &Path, name: &str, wish: &Wish) -> anyhow::Result<Status> {
    let confinement = Confinement { access: wish.or(None), notes: Vec::new() };
    Lockfile::update(path, |lockfile| {
        let unknown = || Problem::in_file(path, format_args!("it approves no server {name}"));
        lockfile.servers.get_mut(name).ok_or_else(unknown)?.sandbox = confinement.access.clone();
        Ok(())
    })?;
    terminal::to_stdout(visible(&format!(
        "Changed {name} in {}. It counts from the server's next start.",
        path.display()
    )));
    confinement.sentences().iter().for_each(|sentence| terminal::to_stdout(format_args!("  {}", visible(sentence))));
    Ok(Status::Passed)
}
