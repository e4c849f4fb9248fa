//! Where a path, URL or e-mail address leads. What two servers could read differently gives no answer.

use std::{
    env, fs,
    io::ErrorKind::{InvalidInput, NotADirectory, NotFound},
    path::{Component, Path, PathBuf},
};

use url::{Host, Url};

/// The outcome of a test. `None` is doubt: the server may read the value in a way that we cannot tell.
pub(super) type Outcome = Option<bool>;

/// Links that one path may pass through, as on Linux.
const LINKS: usize = 40;
/// No system opens a longer path.
const LONGEST_PATH: usize = 32_767;

/// Whether one of many arguments is to be taken for a path. That may be a relative one, such as `.ssh/id`.
pub(super) fn resembles_path(text: &str) -> bool {
    let starts_like_one = text.starts_with(['~', '.']) || is_file_url(text) || Path::new(text).is_absolute();
    let first_step = text.split_once(['/', '\\']).map(|(first, _)| first);
    let has_steps = first_step.is_some_and(|first| !first.contains(char::is_whitespace)) && !text.contains("://");
    !text.contains('\n') && (starts_like_one || has_steps || text.split(['/', '\\']).any(|step| step == ".."))
}

fn is_file_url(text: &str) -> bool {
    text.get(..5).is_some_and(|scheme| scheme.eq_ignore_ascii_case("file:"))
}

/// Whether `text` would be read from a folder that only the server knows.
pub(super) fn is_relative(text: &str) -> bool {
    absolute(text).is_none() && Path::new(text).is_relative()
}

/// The absolute path that `text` names. A relative one depends on a folder that only the server knows.
pub(super) fn absolute(text: &str) -> Option<PathBuf> {
    let path = match Path::new(text).strip_prefix("~") {
        Ok(rest) => env::home_dir()?.join(rest),
        Err(_) if is_file_url(text) => Url::parse(text).ok()?.to_file_path().ok()?,
        Err(_) => text.into(),
    };
    let is_plain = text.len() <= LONGEST_PATH && !path.as_os_str().as_encoded_bytes().contains(&0);
    (path.is_absolute() && is_plain).then_some(path)
}

pub(super) fn is_inside(text: &str, folders: &[PathBuf]) -> Outcome {
    let path = absolute(text)?;
    let real = |path: &Path| resolve(path, &mut { LINKS });
    let folders: Vec<_> = folders.iter().filter_map(|folder| real(folder)).collect();
    let inside = |path: &Path| real(path).map(|path| folders.iter().any(|folder| path.starts_with(folder)));
    // The system follows a link before the `..` after it; many programs take the `..` out first.
    inside(&path).filter(|&as_opened| inside(&tidied(&path)) == Some(as_opened))
}

fn tidied(path: &Path) -> PathBuf {
    let mut tidied = PathBuf::new();
    for step in path.components() {
        if step == Component::ParentDir { _ = tidied.pop() } else { tidied.push(step) }
    }
    tidied
}

fn is_on_another_computer(path: &Path) -> bool {
    cfg!(windows) && names_share(&path.to_string_lossy())
}

/// Whether Windows takes a path for `\\host\share` or a device, and not for a drive.
pub(super) fn names_share(path: &str) -> bool {
    match path.replace('/', "\\").as_bytes() {
        [b'\\', b'\\' | b'?', b'?' | b'.', b'\\', drive, b':', ..] => !drive.is_ascii_alphabetic(),
        [b'\\', b'\\', ..] | [b'\\', b'?', b'?', b'\\', ..] => true,
        _ => false,
    }
}

/// As [`fs::canonicalize`], but the path need not exist: a write creates it, also through a dangling link.
fn resolve(path: &Path, links: &mut usize) -> Option<PathBuf> {
    // Merely looking at a share sends the user's credentials to its host.
    if is_on_another_computer(path) {
        return Some(tidied(path));
    }
    let mut real = PathBuf::new();
    for step in path.components() {
        if step == Component::ParentDir {
            real.pop();
            continue;
        }
        let next = real.join(step);
        real = match fs::read_link(&next) {
            Ok(target) => {
                *links = links.checked_sub(1)?;
                resolve(&real.join(target), links)?
            }
            // What cannot be looked at, being too long or closed to us, may be a link.
            Err(error) if cfg!(unix) && !matches!(error.kind(), NotFound | InvalidInput | NotADirectory) => {
                return None;
            }
            // This settles the spelling where case does not count.
            Err(_) if real.has_root() => fs::canonicalize(&next).unwrap_or(next),
            Err(_) => next,
        };
    }
    Some(real)
}

/// A host name as lists hold it: lower case, in ASCII, without a final dot.
pub(super) fn normal_host(name: &str) -> Option<String> {
    Some(match Host::parse(name.trim_end_matches('.')).ok()? {
        Host::Ipv6(address) => address.to_ipv4_mapped().map_or(address.to_string(), |address| address.to_string()),
        host => host.to_string(),
    })
}

/// The host of each URL in `text`. Unless it is `prose`, each of its words must be a URL.
pub(super) fn url_hosts(text: &str, prose: bool) -> Vec<Option<String>> {
    let host = |after_scheme: &str| {
        let authority = after_scheme.split(['/', '?', '#']).next()?;
        let authority = if prose { authority.trim_end_matches(|c| ".,;:!)>\"'`".contains(c)) } else { authority };
        // Parsers disagree on where the host is in `a\@b` and `a@b@c`.
        if authority.is_empty() || authority.contains(['\\', '@', '%']) {
            return None;
        }
        normal_host(Url::parse(&format!("http://{authority}")).ok()?.host_str()?)
    };
    if prose {
        return text.split_whitespace().flat_map(|word| word.split("://").skip(1)).map(host).collect();
    }
    // Some parsers drop a tab or line end inside a URL, and so join its words.
    let of_word = |word: &str| {
        let (scheme, rest) = word.split_once("://")?;
        host(rest).filter(|_| !scheme.is_empty() && scheme.bytes().all(|byte| byte.is_ascii_alphanumeric()))
    };
    text.split_whitespace().map(of_word).collect()
}

/// The domain after each `@` in `text`. Unless it is `prose`, each part of the list must be an address.
pub(super) fn email_domains(text: &str, prose: bool) -> Vec<Option<String>> {
    let mut domains = Vec::new();
    for part in text.split([',', ';', '\n']).filter(|part| !part.trim().is_empty()) {
        if !prose && !part.contains('@') {
            domains.push(None);
        }
        for word in part.split(|c: char| c.is_whitespace() || c == '<' || c == '>') {
            let Some((local, domain)) = word.split_once('@') else { continue };
            if prose && (local.is_empty() || !domain.contains('.')) {
                continue;
            }
            let domain = if prose { domain.trim_end_matches(|c: char| !c.is_alphanumeric()) } else { domain };
            // `a%b@c` and `b!a@c` ask the mail server at c to pass the message on to b.
            domains.push(normal_host(domain).filter(|_| !local.contains(['%', '!']) && !domain.contains('%')));
        }
    }
    domains
}
