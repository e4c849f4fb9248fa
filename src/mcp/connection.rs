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

/// What comes from a server.
#[derive(Debug)]
pub enum Event {
    /// A JSON value. A batch comes as its parts.
    Message(Message),
    /// Bytes that are not JSON and answer no request, such as a log line.
    Noise,
    /// This request will get no answer that can be read.
    Failed(Id, Failure),
    /// Nothing more will come.
    Closed {
        /// How it ended. It may quote the server.
        reason: String,
        /// Whether the server exited with success.
        clean: bool,
    },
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

    /// Whether this settles the request `id`.
    pub(super) fn answers(&self, id: &Id) -> bool {
        match self {
            Self::Message(message) => matches!(message.role(), Role::Response(answered) if answered == *id),
            Self::Failed(failed, _) => failed == id,
            Self::Noise | Self::Closed { .. } => false,
        }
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
    /// Starts or contacts the server. Errors and events may hold the secrets of `launch`.
    pub(crate) fn open(
        launch: &Launch,
        surroundings: Surroundings,
        listener: impl Fn(Event) + Send + 'static,
    ) -> Result<Self, String> {
        Self::open_in(launch, surroundings, None, listener)
    }

    /// As [`Self::open`], in `sandbox` if there is one.
    pub(crate) fn open_in(
        launch: &Launch,
        surroundings: Surroundings,
        sandbox: Option<&Sandbox>,
        listener: impl Fn(Event) + Send + 'static,
    ) -> Result<Self, String> {
        let listener = Box::new(listener);
        Ok(Self(match launch {
            Launch::Remote { url, headers, transport } => {
                Box::new(http::Remote::open(url, headers, *transport, listener)?)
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
                    let basic = BASIC_VARIABLES.iter().filter_map(|name| Some((name, env::var_os(name)?)));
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
