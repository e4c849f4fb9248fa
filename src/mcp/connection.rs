//! A connection to one server, whatever the transport.

use std::{
    env,
    process::{Command, Stdio},
    time::Duration,
};

use super::{Id, Launch, Message, Role, Unreadable, http, json, stdio};
use crate::{document::Kind, sandbox::Sandbox};

/// What a program needs to start at all. No credential lives in these.
const BASIC_VARIABLES: &[&str] = if cfg!(windows) {
    &[
        "APPDATA",
        "COMSPEC",
        "HOMEDRIVE",
        "HOMEPATH",
        "LOCALAPPDATA",
        "PATH",
        "PATHEXT",
        "PROCESSOR_ARCHITECTURE",
        "PROGRAMFILES",
        "SYSTEMDRIVE",
        "SYSTEMROOT",
        "TEMP",
        "USERNAME",
        "USERPROFILE",
    ]
} else {
    &["HOME", "LANG", "LOGNAME", "PATH", "SHELL", "TERM", "TMPDIR", "USER"]
};

/// What a program needs to get through a company's proxy, and to trust its certificate.
const NETWORK_VARIABLES: &[&str] = &[
    "ALL_PROXY",
    "CURL_CA_BUNDLE",
    "HTTPS_PROXY",
    "HTTP_PROXY",
    "NODE_EXTRA_CA_CERTS",
    "NODE_USE_ENV_PROXY",
    "NODE_USE_SYSTEM_CA",
    "NO_PROXY",
    "REQUESTS_CA_BUNDLE",
    "SSL_CERT_DIR",
    "SSL_CERT_FILE",
    "UV_NATIVE_TLS",
    "all_proxy",
    "http_proxy",
    "https_proxy",
    "no_proxy",
];

/// What comes from a server.
#[derive(Debug)]
pub enum Event {
    /// A JSON value. A batch comes as its parts.
    Message(Message),
    /// Bytes that are not JSON and answer no request, such as a log line.
    Noise,
    /// This request will get no answer that can be read.
    Failed(Id, Failure),
    /// For a guard: the server's lists may have changed without a notice.
    Interrupted(Interruption),
    /// For a guard: the server never took this call, which can be posted again once the list has been compared.
    Returned(Message),
    /// For a guard: the server wants a login before it takes this request. The text says which command to run.
    Unauthorized(Message, String),
    /// Nothing more will come.
    Closed {
        /// How it ended. It may quote the server.
        reason: String,
        /// Whether the server exited with success.
        clean: bool,
    },
}

/// Why a guard cannot be sure that the lists it has compared are still the server's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interruption {
    /// A stream was closed for a while, or a request broke off.
    Gap,
    /// The server could not be reached, or has forgotten the session.
    Lost,
    /// The user has logged in.
    NewLogin,
}

/// Why a request got no answer.
#[derive(Debug)]
pub struct Failure {
    /// For the user.
    pub reason: String,
    /// Whether the server was reached and turned this request down, so that another may do better.
    pub rejected: bool,
}

impl From<String> for Failure {
    fn from(reason: String) -> Self {
        Self { reason, rejected: false }
    }
}

impl Event {
    /// Hands over what one line, body or event holds.
    pub fn each_in(bytes: Vec<u8>, deliver: &dyn Fn(Self)) {
        match Message::parse(bytes) {
            Ok(batch) if batch.root().kind() == Kind::Array => {
                batch.root().elements().for_each(|part| deliver(Self::Message(Message::compose(json::text(part)))));
            }
            Ok(message) => deliver(Self::Message(message)),
            Err(Unreadable { cause, id: Some(id), has_method: false }) => {
                deliver(Self::Failed(id, format!("the answer cannot be read: {cause}").into()));
            }
            Err(_) => deliver(Self::Noise),
        }
    }

    /// The request that this settles.
    pub(super) fn answered(&self) -> Option<Id> {
        match self {
            Self::Message(message) if let Role::Response(id) = message.role() => Some(id),
            Self::Failed(id, _) => Some(id.clone()),
            _ => None,
        }
    }

    pub(super) fn answers(&self, id: &Id) -> bool {
        self.answered().as_ref() == Some(id)
    }
}

/// Called on the transport's own thread. While it blocks, the server is not read.
pub(super) type Listener = Box<dyn Fn(Event) + Send>;

/// What a started server gets from us.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Surroundings {
    /// Only the basic variables. Its stderr is kept to explain a failure.
    Minimal,
    /// Our environment and our stderr.
    Inherited,
}

pub(crate) trait Transport: Send + Sync {
    /// Gives a message its place in the order. It never blocks, and one of the flushes must follow.
    fn post(&self, message: Message);

    /// Writes what was posted, blocking while the server does not read.
    fn flush(&self) {}

    /// Has another thread write what was posted.
    fn flush_later(&self) {}

    /// Ends the connection. A started server has `grace` to exit by itself.
    fn close(&self, grace: Duration);
}

/// An open transport. Dropping it ends the server.
pub(crate) struct Connection(Box<dyn Transport>);

impl Connection {
    /// Starts the server, in `sandbox` if there is one, or contacts it. Errors and events may hold the secrets of
    /// `launch`.
    pub(crate) fn open(
        launch: &Launch,
        surroundings: Surroundings,
        sandbox: Option<&Sandbox>,
        listener: impl Fn(Event) + Send + 'static,
    ) -> Result<Self, String> {
        let listener = Box::new(listener);
        Ok(Self(match launch {
            Launch::Remote { url, headers, transport } => {
                let is_for_guard = surroundings != Surroundings::Minimal;
                Box::new(http::Remote::open(url, headers, *transport, is_for_guard, listener)?)
            }
            Launch::Stdio { command: program, args, env, cwd } => {
                // Windows finds only `.exe` by itself, and `npx` is `npx.cmd`.
                #[cfg(windows)]
                let mut command = {
                    let own = env.iter().rfind(|(name, _)| name.eq_ignore_ascii_case("PATH"));
                    let folders = own.map(|(_, folders)| folders.into()).or_else(|| env::var_os("PATH"));
                    let folder = cwd.clone().or_else(|| env::current_dir().ok()).unwrap_or_default();
                    Command::new(which::which_in(program, folders, folder).unwrap_or_else(|_| program.into()))
                };
                #[cfg(not(windows))]
                let mut command = Command::new(program);
                if surroundings == Surroundings::Minimal {
                    let set = |names: &'static [&str]| names.iter().filter_map(|name| Some((name, env::var_os(name)?)));
                    // A proxy's URL may hold a password.
                    let network = set(NETWORK_VARIABLES).filter(|(_, value)| !value.as_encoded_bytes().contains(&b'@'));
                    let basic = set(BASIC_VARIABLES).chain(network);
                    command.env_clear().envs(basic).stderr(Stdio::piped());
                }
                command.args(args).envs(env.iter().map(|(name, value)| (name, value)));
                if let Some(folder) = cwd {
                    if !folder.is_dir() {
                        return Err(format!("cannot start {program}: there is no folder {}", folder.display()));
                    }
                    command.current_dir(folder);
                }
                let child = stdio::Child::start(command, sandbox.zip(launch.start()), listener);
                Box::new(child.map_err(|error| format!("cannot start {program}: {error}"))?)
            }
        }))
    }
}

impl std::ops::Deref for Connection {
    type Target = dyn Transport;

    fn deref(&self) -> &Self::Target {
        &*self.0
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.close(Duration::ZERO);
    }
}
