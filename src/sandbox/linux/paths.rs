//! A reach as a Landlock ruleset.

use std::{
    fs,
    os::fd::OwnedFd,
    path::{Path, PathBuf},
};

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError, Scope,
    path_beneath_rules,
};

use crate::sandbox::{Reach, reach::is_below};

/// The newest rights that we ask for. An older kernel enforces those that it knows, and the filter does the rest.
const RIGHTS: ABI = ABI::V5;
/// Devices that hold nothing and lead nowhere.
pub const DEVICES: [&str; 5] = ["/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom"];

fn required() -> Ruleset {
    Ruleset::default().set_compatibility(CompatLevel::HardRequirement)
}

pub fn is_supported() -> bool {
    required().handle_access(AccessFs::from_all(ABI::V2)).is_ok()
}

/// Whether Landlock can keep signals inside the sandbox, as it can from Linux 6.12 on.
pub fn scopes_signals() -> bool {
    required().scope(Scope::Signal).is_ok()
}

pub fn ruleset(reach: &Reach, scope_signals: bool) -> Result<OwnedFd, String> {
    let build = || -> Result<Option<OwnedFd>, RulesetError> {
        let (mut whole, mut listed) = (Vec::new(), Vec::new());
        reach.read.iter().for_each(|path| split(path, &reach.except, &mut whole, &mut listed));
        let all = AccessFs::from_all(RIGHTS);
        let ruleset = Ruleset::default().handle_access(all)?;
        let ruleset = if scope_signals { ruleset.scope(Scope::Signal)? } else { ruleset };
        let created = ruleset
            .create()?
            .add_rules(path_beneath_rules(whole, AccessFs::from_read(RIGHTS)))?
            .add_rules(path_beneath_rules(listed, AccessFs::ReadDir))?
            .add_rules(path_beneath_rules(DEVICES, all))?
            .add_rules(path_beneath_rules(&reach.write, all & !(AccessFs::MakeBlock | AccessFs::MakeChar)))?;
        Ok(created.into())
    };
    build().map_err(|error| error.to_string())?.ok_or_else(|| "Landlock is switched off".to_owned())
}

/// Landlock cannot leave out a path below a granted one. So a folder that holds such a path may only be listed, and
/// its other entries are granted one by one.
fn split(path: &Path, except: &[PathBuf], whole: &mut Vec<PathBuf>, listed: &mut Vec<PathBuf>) {
    if !except.iter().any(|out| is_below(out, path)) {
        return whole.push(path.to_owned());
    }
    listed.push(path.to_owned());
    for entry in fs::read_dir(path).into_iter().flatten().flatten() {
        if entry.file_type().is_ok_and(|kind| !kind.is_symlink()) && !except.contains(&entry.path()) {
            split(&entry.path(), except, whole, listed);
        }
    }
}
