//! What every reporting command does first: it merges its options with the settings, and opens its report.

use std::path::PathBuf;

use super::{
    baseline::{Acceptor, BaselineArgs},
    output::{Output, OutputArgs},
    overwrite::OutputFiles,
    packs::PackArgs,
    settings::SettingsArgs,
    source::Scope,
};
use crate::{report::Job, scan::Scanner};

// The options of every command that writes a report.
#[derive(clap::Args)]
pub struct ReportArgs {
    #[command(flatten)]
    pub packs: PackArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    pub settings: SettingsArgs,
}

/// A command, ready to read.
pub struct Setup {
    /// It is never freed, which would take a tenth of a small scan.
    pub scanner: &'static Scanner,
    pub scope: Scope,
    pub output: Output,
}

impl ReportArgs {
    /// `inputs` are the files that the command itself names. Only a command that gives a `baseline` uses one.
    pub fn set_up<'i>(
        &self,
        job: Job,
        inputs: impl IntoIterator<Item = &'i PathBuf>,
        baseline: Option<&BaselineArgs>,
    ) -> anyhow::Result<Setup> {
        let settings = self.settings.read()?;
        let scanner = Box::leak(Box::new(settings.scanner(&self.packs)?));
        for pattern in &self.output.only_rules {
            pattern.check(scanner.rules()).map_err(|error| anyhow::anyhow!("--rule: {error}"))?;
        }
        let baseline = baseline.map(|args| settings.baseline(args)).unwrap_or_default();
        let outputs = OutputFiles::new(self.output.files())?;
        let inputs: Vec<_> = inputs.into_iter().cloned().collect();
        outputs.refuse_overwriting(&inputs)?;
        outputs.refuse_overwriting(settings.files().chain(&baseline.baseline).chain(&baseline.write_baseline))?;
        outputs.refuse_overwriting(settings.packs(&self.packs).files())?;

        let mut output =
            Output::open(settings.output(&self.output), job, inputs, Acceptor::open(baseline, scanner.rules())?)?;
        if let Some(sentence) = settings.sentence(Some(&self.output)) {
            output.note(sentence);
        }
        let scope = Scope { exclude: settings.exclude, servers: self.output.servers.clone(), outputs };
        Ok(Setup { scanner, scope, output })
    }
}
