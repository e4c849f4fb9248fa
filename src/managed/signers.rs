//! Checks a signature from `ssh-keygen -Y sign` against a file of allowed signers, as ssh-keygen(1) describes it.

use std::path::Path;

use globset::Glob;
use jiff::{Timestamp, civil::DateTime, tz::TimeZone};
use sha2::{Digest, Sha256, Sha512};
use ssh_key::{HashAlg, PublicKey, SshSig};

use crate::document;

/// Keeps a signature that was made for another purpose from counting here.
const NAMESPACE: &str = "toolvet";

/// The error says why `content`, which comes in pieces, cannot be trusted.
pub(super) fn verify(content: impl Iterator<Item = Vec<u8>>, signature: &Path, signers: &Path) -> Result<(), String> {
    let keys = allowed_keys(signers)?;
    let text = document::read_text(signature).map_err(|problem| format!("it is not signed ({problem})"))?;
    let signature = SshSig::from_pem(text.trim())
        .map_err(|error| format!("{} is no SSH signature: {error}", signature.display()))?;
    let key = keys.iter().find(|key| key.key_data() == signature.public_key());
    let key = key.ok_or_else(|| format!("the key that signed it is not allowed by {}", signers.display()))?;
    if signature.namespace() != NAMESPACE {
        return Err(format!("it was not signed with `-n {NAMESPACE}`"));
    }
    let hash = match signature.hash_alg() {
        HashAlg::Sha256 => content.fold(Sha256::new(), Digest::chain_update).finalize().to_vec(),
        _ => content.fold(Sha512::new(), Digest::chain_update).finalize().to_vec(),
    };
    key.verify_prehash(NAMESPACE, &hash, &signature).map_err(|error| match error {
        ssh_key::Error::AlgorithmUnsupported { .. } => format!("{error}; sign with an Ed25519, P-256 or RSA key"),
        _ => "it does not match its signature, so it was altered after it was signed".to_owned(),
    })
}

/// The keys that may sign an allowlist today.
fn allowed_keys(signers: &Path) -> Result<Vec<PublicKey>, String> {
    let text = document::read_text(signers).map_err(|problem| problem.to_string())?;
    let lines = text.lines().map(str::trim).zip(1..).filter(|(line, _)| !line.is_empty() && !line.starts_with('#'));
    let key = |(line, number)| allowed_key(line).map_err(|cause| format!("{}:{number}: {cause}", signers.display()));
    lines.map(key).filter_map(Result::transpose).collect()
}

/// Reads `PRINCIPALS [OPTIONS] TYPE KEY [COMMENT]`. `None` if its options rule the key out.
pub fn allowed_key(line: &str) -> Result<Option<PublicKey>, String> {
    let fields = split_unquoted(line, char::is_whitespace);
    let key_at = |at: usize| PublicKey::from_openssh(&fields.get(at..at + 2)?.join(" ")).ok();
    if let Some(key) = key_at(1) {
        return Ok(Some(key));
    }
    let key = key_at(2).ok_or("expected a name, any options, and a public key")?;
    let mut is_allowed = true;
    for option in split_unquoted(fields[1], |c| c == ',') {
        let (name, value) = option.split_once('=').unwrap_or((option, ""));
        let value = value.trim_matches('"');
        is_allowed &= match name.to_ascii_lowercase().as_str() {
            "namespaces" => has_namespace(value),
            "valid-after" => time(value)? <= Timestamp::now(),
            "valid-before" => Timestamp::now() <= time(value)?,
            _ => return Err(format!("the option {name} is not supported")),
        };
    }
    Ok(is_allowed.then_some(key))
}

fn split_unquoted(text: &str, is_separator: fn(char) -> bool) -> Vec<&str> {
    let mut is_quoted = false;
    let separates = |c: char| {
        is_quoted ^= c == '"';
        !is_quoted && is_separator(c)
    };
    text.split(separates).filter(|part| !part.is_empty()).collect()
}

/// `patterns` is a list with wildcards, in which `!` rules out.
fn has_namespace(patterns: &str) -> bool {
    let fits = |pattern: &str| Glob::new(pattern).is_ok_and(|glob| glob.compile_matcher().is_match(NAMESPACE));
    patterns.split(',').any(fits) && !patterns.split(',').filter_map(|it| it.strip_prefix('!')).any(fits)
}

/// `YYYYMMDD[HHMM[SS]]`, in local time unless `Z` follows.
fn time(text: &str) -> Result<Timestamp, String> {
    let (digits, zone) = text.strip_suffix('Z').map_or_else(|| (text, TimeZone::system()), |it| (it, TimeZone::UTC));
    let time = DateTime::strptime("%Y%m%d%H%M%S", format!("{digits:0<14}")).and_then(|time| zone.to_timestamp(time));
    time.map_err(|_| format!("{text} is no time of the form YYYYMMDD[HHMM[SS]][Z]"))
}
