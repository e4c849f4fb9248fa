//! Compiles the built-in rule packs with the same code as a user's packs, so that starting up parses no rule pack.

// The script needs only the compiling half of these modules.
#![allow(dead_code, unused_imports)]

#[path = "src/rules/catalog/mod.rs"]
mod catalog;
#[path = "src/model/mod.rs"]
mod model;
#[path = "src/text/mod.rs"]
mod text;

use std::{env, error::Error, fs, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=rules");
    let mut packs = Vec::new();
    for entry in fs::read_dir("rules")? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "yaml") {
            packs.push(catalog::PackText { text: fs::read_to_string(&path)?, path });
        }
    }
    packs.sort_by(|a, b| a.path.cmp(&b.path));
    match catalog::Catalog::default().with_packs(&packs) {
        Ok(catalog) => fs::write(Path::new(&env::var("OUT_DIR")?).join("catalog"), postcard::to_allocvec(&catalog)?)?,
        Err(error) => error.to_string().lines().for_each(|line| println!("cargo::error={line}")),
    }
    Ok(())
}
