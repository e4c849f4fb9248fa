//! Names that announce a secret.

/// Whether a variable, header, option, query parameter or argument of this name holds a secret.
pub fn is_secret_name(name: &str) -> bool {
    const ENDINGS: [&str; 12] = [
        "token",
        "secret",
        "password",
        "passwd",
        "passphrase",
        "apikey",
        "accesskey",
        "secretkey",
        "privatekey",
        "authorization",
        "credential",
        "credentials",
    ];
    const LAST_WORDS: [&str; 9] = ["key", "pat", "pass", "pwd", "auth", "cookie", "bearer", "sig", "signature"];
    let name = name.to_ascii_lowercase();
    let mut words = name.rsplit(|c: char| !c.is_ascii_alphanumeric());
    let last = words.next().unwrap_or_default();
    (ENDINGS.iter().any(|ending| last.ends_with(ending)) || LAST_WORDS.contains(&last))
        && !words.any(|word| matches!(word, "public" | "publishable" | "no" | "use" | "project" | "partition"))
}
