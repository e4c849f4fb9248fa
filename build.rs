//! Compiles the built-in rule packs with the same code as a user's packs, so that starting up parses no rule pack.

// The script needs only the compiling half of these modules.
#![allow(dead_code, unused_imports)]

#[path = "src/rules/language/mod.rs"]
mod language;
#[path = "src/model/mod.rs"]
mod model;
#[path = "src/text/mod.rs"]
mod text;

use std::{env, error::Error, fs, path::PathBuf};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=rules");
    let mut packs = Vec::new();
    for entry in fs::read_dir("rules")? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "yaml") {
            packs.push(language::PackText { text: fs::read_to_string(&path)?, path });
        }
    }
    // Other languages come last, so that the sample of a word list in `rules show` is English.
    packs.sort_by_key(|pack| (pack.path.to_string_lossy().contains("language-"), pack.path.clone()));
    match language::compile(Default::default(), Default::default(), &packs) {
        Ok((compiled, written)) => {
            let folder = PathBuf::from(env::var("OUT_DIR")?);
            fs::write(folder.join("compiled"), postcard::to_allocvec(&compiled)?)?;
            fs::write(folder.join("written"), postcard::to_allocvec(&written)?)?;
        }
        Err(error) => error.to_string().lines().for_each(|line| println!("cargo::error={line}")),
    }
    Ok(())
}
