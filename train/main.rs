//! Trains the weights in models/. train/README.md says how to run it.

use std::{fs, path::Path, process::ExitCode};

use toolvet::{Problem, train::Trained};

const USAGE: &str = "usage: train PUBLIC_DATA [--check] [MODEL…]";

fn main() -> ExitCode {
    let mut arguments: Vec<_> = std::env::args().skip(1).collect();
    let only_checks = arguments.extract_if(.., |argument| argument == "--check").count() > 0;
    let Some((public_data, models)) = arguments.split_first() else {
        eprintln!("{USAGE}");
        return ExitCode::from(2);
    };
    let is_wanted = |name: &str| models.is_empty() || models.iter().any(|model| model == name);
    match toolvet::train::train(public_data.as_ref(), is_wanted, |trained| keep(&trained, only_checks)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(problem) => {
            eprintln!("{problem}");
            ExitCode::FAILURE
        }
    }
}

fn keep(trained: &Trained, only_checks: bool) -> Result<(), Problem> {
    println!("{}: {} bytes. {}", trained.name, trained.bytes.len(), trained.report);
    let file = Path::new("models").join(trained.name).with_extension("bin");
    if only_checks {
        let is_current = fs::read(&file).is_ok_and(|bytes| bytes == trained.bytes);
        return if is_current { Ok(()) } else { Err(Problem::in_file(&file, "training gives other weights")) };
    }
    let cases = Path::new("target").join(trained.name).with_extension("jsonl");
    fs::write(&cases, &trained.cases).map_err(|error| Problem::in_file(&cases, error))?;
    fs::write(&file, &trained.bytes).map_err(|error| Problem::in_file(&file, error))
}
