//! What a confined server may reach beyond what every server gets.

use std::{
    collections::BTreeSet,
    env,
    path::{self, Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use super::Host;

/// The grants of one server, as the options give them and the lockfile records them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Access {
    /// Files and folders that it may read.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub read: BTreeSet<Place>,
    /// Files and folders that it may read and change, and Unix sockets that it may use.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub write: BTreeSet<Place>,
    /// Hosts that it may connect to.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub net: BTreeSet<Host>,
}

impl Access {
    /// Whether it grants nothing.
    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Adds the grants of `other`.
    pub(crate) fn extend(&mut self, other: Self) {
        self.read.extend(other.read);
        self.write.extend(other.write);
        self.net.extend(other.net);
    }

    /// The grants that `other` does not cover.
    pub(crate) fn beyond(&self, other: &Self) -> Self {
        let outside = |place: &&Place, granted: &BTreeSet<Place>| !granted.iter().any(|outer| outer.holds(place));
        let unwritable = |place: &&Place| outside(place, &other.write);
        Self {
            read: self.read.iter().filter(unwritable).filter(|place| outside(place, &other.read)).cloned().collect(),
            write: self.write.iter().filter(unwritable).cloned().collect(),
            net: self.net.iter().filter(|host| !other.net.iter().any(|outer| outer.covers(host))).cloned().collect(),
        }
    }

    /// The options that grant it, a word each.
    pub(crate) fn options(&self) -> Vec<String> {
        let read = self.read.iter().map(|place| ("--read", place.0.clone()));
        let write = self.write.iter().map(|place| ("--write", place.0.clone()));
        let net = self.net.iter().map(|host| ("--net", host.to_string()));
        read.chain(write).chain(net).flat_map(|(option, value)| [option.to_owned(), value]).collect()
    }

    /// The options as a shell takes them.
    pub(crate) fn command_line(&self) -> String {
        let quoted = |word: &String| shlex::try_quote(word).unwrap_or_default().into_owned();
        self.options().iter().map(quoted).collect::<Vec<_>>().join(" ")
    }
}

/// An absolute path. The home folder is written `~`, so that a grant means the same on another person's computer.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Place(String);

impl Place {
    /// The place of `path`, which starts from the working folder unless it starts with `/` or `~`.
    pub fn new(path: &Path) -> Self {
        let path = expand_home(path);
        let path = path::absolute(&path).unwrap_or(path);
        let climbs = path.components().any(|part| part == path::Component::ParentDir);
        let path: PathBuf = climbs.then(|| path.canonicalize().ok()).flatten().unwrap_or(path).components().collect();
        let home = env::home_dir().filter(|home| home.parent().is_some());
        let short = home.and_then(|home| Some(Path::new("~").iter().chain(path.strip_prefix(home).ok()?).collect()));
        Self(short.unwrap_or(path).to_string_lossy().into_owned())
    }

    /// Where it is on this computer.
    pub fn path(&self) -> PathBuf {
        expand_home(Path::new(&self.0))
    }

    fn holds(&self, other: &Self) -> bool {
        other.path().starts_with(self.path())
    }
}

impl TryFrom<String> for Place {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let path = Path::new(&text);
        if !(path.has_root() || path.starts_with("~")) {
            return Err(format!("the path {text:?} starts with neither `/` nor `~/`"));
        }
        Ok(Self(text))
    }
}

impl std::fmt::Display for Place {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

pub(super) fn expand_home(path: &Path) -> PathBuf {
    match (path.strip_prefix("~"), env::home_dir()) {
        (Ok(rest), Some(home)) => home.iter().chain(rest).collect(),
        _ => path.to_owned(),
    }
}

/// Whether granting `folder` would grant the whole home folder.
pub fn holds_home(folder: &Path) -> bool {
    let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let folder = real(folder);
    folder.parent().is_none() || env::home_dir().is_some_and(|home| real(&home).starts_with(folder))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn access(json: &str) -> Access {
        serde_json::from_str(json).unwrap()
    }

    #[test]
    fn only_what_is_wider_lies_beyond() {
        let approved = access(r#"{"read": ["/srv/a"], "write": ["/srv/b"], "net": ["*.example.com"]}"#);
        let narrower = access(r#"{"read": ["/srv/a/x", "/srv/b"], "net": ["api.example.com:443"]}"#);
        assert!(narrower.beyond(&approved).is_empty());
        let wider = access(r#"{"read": ["/srv/ab"], "write": ["/srv/a"], "net": ["*"]}"#);
        assert_eq!(wider.beyond(&approved).command_line(), "--read /srv/ab --write /srv/a --net '*'");
    }

    #[test]
    fn a_recorded_path_may_not_depend_on_the_working_folder() {
        assert!(serde_json::from_str::<Access>(r#"{"write": ["notes"]}"#).is_err());
    }
}
