//! `toolvet model`

use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressStyle};

use crate::cli::{encoder::folder_or_default, terminal};
use crate::{deep, report::Status, text::visible};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  toolvet model fetch\n  toolvet scan --deep tools.json")]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Download the model (91 MB) from Hugging Face, or from the mirror that HF_ENDPOINT names
    #[command(after_help = "Examples:\n  toolvet model fetch\n  toolvet model fetch --model vendor/model")]
    Fetch {
        /// Put it in this folder [default: toolvet's folder in your cache]
        #[arg(long, value_name = "DIR")]
        model: Option<PathBuf>,
    },
}

pub fn run(Args { action: Action::Fetch { model } }: Args) -> anyhow::Result<Status> {
    let folder = folder_or_default(model.as_deref())?;
    let hub = std::env::var("HF_ENDPOINT").ok().filter(|hub| !hub.is_empty()).unwrap_or_else(|| deep::HUB.to_owned());
    let style = ProgressStyle::with_template("{msg} {wide_bar} {decimal_bytes} of {decimal_total_bytes} ({eta} left)")?;
    let mut is_new = false;
    for file in &deep::FILES {
        let bar = ProgressBar::new(file.size).with_style(style.clone()).with_message(file.name);
        is_new |= deep::fetch(file, &hub, &folder, |bytes| bar.set_position(bytes))?;
    }
    let outcome = if is_new { "Downloaded the model to" } else { "The model is already in" };
    terminal::to_stdout(visible(&format!("{outcome} {}, and its hashes are right.", folder.display())));
    Ok(Status::Passed)
}
