//! Downloads the base model.

use std::{fs, path::Path, time::Duration};

use reqwest::Client;

use super::files::{Pinned, REPOSITORY, REVISION};
use crate::{atomic::AtomicFile, mcp::web, model::Problem};

/// Where the model is published.
pub const HUB: &str = "https://huggingface.co";

/// How long the hub may stay silent.
const PATIENCE: Duration = Duration::from_secs(60);

/// Downloads a file into `folder`, and returns false if it was there already. Only the pinned bytes are ever written, so
/// `hub` need not be trusted. `on_progress` gets the number of bytes so far.
pub fn fetch(file: &Pinned, hub: &str, folder: &Path, on_progress: impl Fn(u64)) -> Result<bool, Problem> {
    if file.read(folder).is_ok() {
        return Ok(false);
    }
    fs::create_dir_all(folder).map_err(|error| Problem::in_file(folder, error))?;
    let url = format!("{}/{REPOSITORY}/resolve/{REVISION}/{}", hub.trim_end_matches('/'), file.name);
    let failure = |cause: &str| Problem::new(format!("cannot download {} of {REPOSITORY}: {cause}", file.name));
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(Problem::new)?;
    let client = client().map_err(|cause| failure(&cause))?;
    let bytes = runtime.block_on(download(&client, &url, file.size, on_progress));
    let bytes = bytes.map_err(|error| failure(&web::describe(error)))?;
    if !file.is(&bytes) {
        return Err(failure("what came does not have the pinned SHA-256 hash, so it was not kept"));
    }
    let path = folder.join(file.name);
    AtomicFile::write(&path, &bytes).map_err(|error| Problem::in_file(&path, error))?;
    Ok(true)
}

fn client() -> Result<Client, String> {
    let client = Client::builder().user_agent(concat!("toolvet/", env!("CARGO_PKG_VERSION")));
    let client = client.tls_certs_merge(web::extra_roots()?).connect_timeout(PATIENCE).read_timeout(PATIENCE);
    client.build().map_err(web::describe)
}

/// Stops as soon as more than `size` bytes have come.
async fn download(client: &Client, url: &str, size: u64, on_progress: impl Fn(u64)) -> reqwest::Result<Vec<u8>> {
    let (mut response, mut bytes) = (client.get(url).send().await?.error_for_status()?, Vec::new());
    while bytes.len() as u64 <= size
        && let Some(chunk) = response.chunk().await?
    {
        bytes.extend_from_slice(&chunk);
        on_progress(bytes.len() as u64);
    }
    Ok(bytes)
}
