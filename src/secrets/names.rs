//! Names that announce a secret.

/// A last word that ends in one of these names a secret, as in `githubtoken`.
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
/// These count only as a whole word: `monkey` and `bypass` are no secrets.
const LAST_WORDS: [&str; 9] = ["key", "pat", "pass", "pwd", "auth", "cookie", "bearer", "sig", "signature"];

/// Whether a variable, header, option, query parameter or argument of this name holds a secret.
pub fn is_secret_name(name: &str) -> bool {
    // A capital starts a word in `dbPass` and none in `passWord`, so both readings count.
    announces_secret(name.to_owned())
        || name.contains(|c: char| c.is_ascii_uppercase()) && announces_secret(split_at_capitals(name))
}

fn announces_secret(mut name: String) -> bool {
    name.make_ascii_lowercase();
    let words = || name.split(|c: char| !c.is_ascii_alphanumeric());
    let last = words().next_back().unwrap_or_default();
    (ENDINGS.iter().any(|ending| last.ends_with(ending)) || LAST_WORDS.contains(&last))
        && !is_excused(&words().collect::<Vec<_>>())
}

/// Whether the words name a switch, an identifier, or a key that is meant to be seen.
fn is_excused(words: &[&str]) -> bool {
    let has = |any: [&str; 2]| words.iter().any(|word| any.contains(word));
    match words {
        [.., "no" | "use", _] | [.., "no" | "use", "api", _] => true,
        [.., "project" | "partition" | "cache" | "memory" | "sort" | "object" | "idempotency", "key"] => true,
        [.., "public" | "publishable", "token"] => true,
        [.., "key" | "apikey"] => has(["public", "publishable"]) && !has(["secret", "private"]),
        _ => false,
    }
}

/// `dbPass` as `db_Pass`, and `SSHKey` as `SSH_Key`.
fn split_at_capitals(name: &str) -> String {
    let mut split = String::with_capacity(name.len() + 4);
    for (at, c) in name.char_indices() {
        let starts_word = match (&name.as_bytes()[..at], &name.as_bytes()[at..]) {
            ([.., b'a'..=b'z' | b'0'..=b'9'], [b'A'..=b'Z', ..]) => true,
            // One capital is no acronym: `OAuth` is a word.
            ([.., b'A'..=b'Z', b'A'..=b'Z'], [b'A'..=b'Z', b'a'..=b'z', ..]) => true,
            _ => false,
        };
        split.extend(starts_word.then_some('_').into_iter().chain([c]));
    }
    split
}

#[cfg(test)]
mod tests {
    use super::is_secret_name;

    #[test]
    fn a_secret_is_named_in_any_case_and_after_any_word() {
        let names = "--api-token --db-pass --project-token MY_PROJECT_PASSWORD PROJECT_API_KEY project_secret_key \
            PARTITION_PASSWORD NO_REPLY_PASSWORD USE_CASE_TOKEN PUBLIC_DB_PASSWORD PUBLIC_API_SECRET_KEY \
            --stripeKey dbPass DBPass SSHKey s3Key githubPAT passWord apiKey publicApiKey Authorization";
        assert_eq!(names.split(' ').find(|name| !is_secret_name(name)), None);
    }

    #[test]
    fn switches_identifiers_and_public_keys_are_not() {
        let names = "--no-auth --noAuth --no-api-key USE_TOKEN useAuth useOAuth JIRA_PROJECT_KEY projectKey \
            partitionKey --cache-key PUBLIC_KEY sshPublicKey NEXT_PUBLIC_MAPS_KEY STRIPE_PUBLISHABLE_KEY public_token \
            monkey bypass maxTokens keyFile é";
        assert_eq!(names.split(' ').find(|name| is_secret_name(name)), None);
    }
}
