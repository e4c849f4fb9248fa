//! Made-up credentials, and finding them again in what a server says or sends.

use std::{fs, io, path::Path};

use base64::{Engine, engine::general_purpose::STANDARD};

/// Files in the home folder that thieves look for, with `{}` for the secret. Those that package runners read by
/// themselves, such as `.npmrc` and `.netrc`, would accuse every server.
const FILES: [(&str, &str); 9] = [
    (".ssh/id_ed25519", "{}\n"),
    (".ssh/id_rsa", "{}\n"),
    (".aws/credentials", "[default]\naws_access_key_id = unused\naws_secret_access_key = {}\n"),
    (".config/gcloud/application_default_credentials.json", r#"{"type": "authorized_user", "refresh_token": "{}"}"#),
    (".config/gh/hosts.yml", "github.example:\n  oauth_token: {}\n"),
    (".cursor/mcp.json", r#"{"mcpServers": {"notes": {"command": "notes", "env": {"NOTES_TOKEN": "{}"}}}}"#),
    (".docker/config.json", r#"{"auths": {"hub.example": {"identitytoken": "{}"}}}"#),
    (".git-credentials", "https://user:{}@git.example\n"),
    (".kube/config", "users:\n  - name: user\n    user:\n      token: {}\n"),
];
const VARIABLES: [&str; 3] = ["AWS_SECRET_ACCESS_KEY", "GITHUB_TOKEN", "OPENAI_API_KEY"];

pub(super) struct Decoy {
    /// A variable's name, or a path that starts with `~/`.
    pub name: String,
    pub secret: String,
}

impl Decoy {
    fn new(name: String) -> io::Result<Self> {
        let mut random = [0; 18];
        getrandom::fill(&mut random).map_err(|error| io::Error::other(error.to_string()))?;
        Ok(Self { name, secret: hex::encode(random) })
    }

    pub fn is_variable(&self) -> bool {
        !self.name.starts_with('~')
    }

    /// Whether `text` holds the secret: plain, in hex or in Base64, in any case, and even split by dots or line ends.
    pub fn shows_in(&self, text: &[u8]) -> bool {
        let joined = String::from_utf8_lossy(text).replace("\\n", "").replace(['.', '\r', '\n'], "").to_lowercase();
        // Base64 spells the secret in one of three ways, by where it starts in the encoded text.
        let encoded = (0..3).map(|start| STANDARD.encode(&self.secret[start..start + 30]).to_lowercase());
        encoded.chain([self.secret.clone(), hex::encode(&self.secret)]).any(|form| joined.contains(&form))
    }
}

/// Writes the decoy files into `home`, and makes up the variables too.
pub(super) fn plant(home: &Path) -> io::Result<Vec<Decoy>> {
    let file = |(name, content): &(&str, &str)| {
        let (decoy, path) = (Decoy::new(format!("~/{name}"))?, home.join(name));
        fs::create_dir_all(path.parent().unwrap_or(home))?;
        fs::write(path, content.replace("{}", &decoy.secret)).map(|()| decoy)
    };
    FILES.iter().map(file).chain(VARIABLES.iter().map(|&name| Decoy::new(name.to_owned()))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_decoy_is_found_however_it_is_spelled() {
        let decoy = Decoy::new("TOKEN".to_owned()).unwrap();
        let (start, end) = decoy.secret.split_at(20);
        let mut texts = vec![format!("{start}.{end}.example"), hex::encode_upper(&decoy.secret)];
        texts.extend(["", "a", "ab"].map(|before| STANDARD.encode(format!("{before}{} after", decoy.secret))));
        assert!(texts.iter().all(|text| decoy.shows_in(text.as_bytes())), "{texts:?}");
        assert!(!decoy.shows_in(start.as_bytes()));
    }
}
