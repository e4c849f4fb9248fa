//! How to start or reach a server, with every value filled in.

use std::{fmt, path::PathBuf};

use crate::{
    sandbox::Start,
    secrets::{MASK, launch as masking, quotable},
};

/// How to start or reach a server. It holds secrets: show [`Self::summary`] only.
#[derive(Clone, PartialEq, Eq)]
pub enum Launch {
    /// A child process.
    Stdio {
        /// The program.
        command: String,
        /// Its arguments.
        args: Vec<String>,
        /// The variables that it gets beyond a minimal environment.
        env: Vec<(String, String)>,
        /// The folder that it starts in; `None` for the current one.
        cwd: Option<PathBuf>,
    },
    /// A server behind a URL.
    Remote {
        /// The endpoint.
        url: String,
        /// Sent with every request.
        headers: Vec<(String, String)>,
        /// What the config says that it speaks.
        transport: UrlTransport,
    },
}

/// The protocol behind a URL.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum UrlTransport {
    /// Not stated: try Streamable HTTP, then HTTP+SSE.
    #[default]
    Auto,
    /// Streamable HTTP.
    Http,
    /// The old HTTP+SSE.
    Sse,
}

impl Launch {
    /// Its command, if it is a child process.
    pub(crate) fn start(&self) -> Option<Start<'_>> {
        let Self::Stdio { command, args, env, cwd } = self else { return None };
        Some(Start { command, args, env, cwd: cwd.as_deref() })
    }

    /// The command line or URL, without secrets.
    pub fn summary(&self) -> String {
        masking::command_line(&self.words())
    }

    /// `text`, such as the server's error output, without any secret of this launch.
    pub(crate) fn mask(&self, text: &str) -> String {
        let (Self::Stdio { env: settings, .. } | Self::Remote { headers: settings, .. }) = self;
        let inline = masking::hidden_values(&self.words()).into_iter();
        quotable(text, inline.chain(settings.iter().map(|(_, value)| value.as_str())))
    }

    /// As [`Self::mask`] for a text that names a path or host, which stay readable even if a variable names them too.
    pub(crate) fn mask_secrets(&self, text: &str) -> String {
        let (Self::Stdio { env: settings, .. } | Self::Remote { headers: settings, .. }) = self;
        let is_secret =
            |(name, value): &&(String, String)| masking::setting_holds_secret(name, value) || masking::is_token(value);
        // A host's name comes in lower case.
        let secrets = settings.iter().filter(is_secret).flat_map(|(_, value)| [value.clone(), value.to_lowercase()]);
        secrets.fold(text.to_owned(), |text, secret| text.replace(&secret, MASK))
    }

    fn words(&self) -> Vec<&str> {
        match self {
            Self::Stdio { command, args, .. } => std::iter::once(command).chain(args).map(String::as_str).collect(),
            Self::Remote { url, .. } => vec![url],
        }
    }
}

impl fmt::Debug for Launch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Launch").field(&self.summary()).finish()
    }
}
