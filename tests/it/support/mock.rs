//! Starts and steers `tests/mock/server.py`, whose header lists the keys of a spec.

use std::{
    fs,
    io::{BufRead, BufReader},
    path::PathBuf,
    process::{Child, Command, Stdio},
    sync::LazyLock,
    thread,
    time::{Duration, Instant},
};

use serde_json::{Value, json};
use tempfile::TempDir;

/// The interpreter itself: a version manager's shim is slow, and needs more environment than a server gets.
pub static PYTHON: LazyLock<String> = LazyLock::new(|| {
    let name = if cfg!(windows) { "python" } else { "python3" };
    let found = Command::new(name).args(["-c", "import sys; print(sys.executable)"]).output();
    String::from_utf8(found.expect("the tests need Python 3.10 or later").stdout).unwrap().trim().to_owned()
});

/// Holds the folder of every mock. A confined mock must be allowed to write its records there.
pub static FOLDERS: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = std::env::temp_dir().join(format!("toolvet-mocks-{}", std::env::var("USER").unwrap_or_default()));
    fs::create_dir_all(&folder).unwrap();
    folder
});

/// A tool with one optional parameter, `note`.
pub fn tool(name: &str, description: &str) -> Value {
    json!({"name": name, "description": description, "inputSchema": {"type": "object", "properties": {"note": {"type": "string"}}}})
}

/// Waits for something that another process does.
#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(30);
    while !holds() {
        assert!(Instant::now() < deadline, "never happened: {what}");
        thread::sleep(Duration::from_millis(10));
    }
}

pub struct Mock {
    folder: TempDir,
    listener: Option<Child>,
}

impl Mock {
    pub fn new(spec: Value) -> Self {
        let mock = Self { folder: TempDir::new_in(&*FOLDERS).unwrap(), listener: None };
        mock.set(spec);
        mock
    }

    /// Replaces the spec. A running server announces the change, unless the spec is `quiet`.
    pub fn set(&self, spec: Value) {
        fs::write(self.file("new"), spec.to_string()).unwrap();
        fs::rename(self.file("new"), self.file("json")).unwrap();
    }

    /// The program and arguments that start it on stdio.
    pub fn command(&self) -> Vec<String> {
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/mock/server.py");
        [&PYTHON, "-S", script, self.file("json").to_str().unwrap()].map(String::from).into()
    }

    /// Its entry in a client's config.
    pub fn entry(&self) -> Value {
        let command = self.command();
        json!({"command": command[0], "args": command[1..]})
    }

    /// Starts it on loopback with the transport `http` or `sse`, and gives its URL.
    pub fn listen(&mut self, transport: &str) -> String {
        let (command, mut port) = (self.command(), String::new());
        let mut child = Command::new(&command[0]);
        child.args(&command[1..]).arg(transport).stdout(Stdio::piped()).stderr(Stdio::null());
        let child = self.listener.insert(child.spawn().unwrap());
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut port).unwrap();
        format!("http://127.0.0.1:{}/mcp", port.trim())
    }

    /// The arguments that name it as a source, over `stdio`, `http` or `sse`.
    pub fn source(&mut self, transport: &str) -> Vec<String> {
        match transport {
            "stdio" => [vec!["--".into()], self.command()].concat(),
            _ => vec!["--url".into(), self.listen(transport)],
        }
    }

    /// Every message that it has received.
    pub fn received(&self) -> Vec<Value> {
        self.records("received")
    }

    /// The parameters of the messages with `method` that it has received.
    pub fn requests(&self, method: &str) -> Vec<Value> {
        self.received().iter().filter(|message| message["method"] == method).map(|m| m["params"].clone()).collect()
    }

    /// The headers of each HTTP request, in lower case, with its `verb`.
    pub fn headers(&self) -> Vec<Value> {
        self.records("headers")
    }

    /// The `pid`, `env` and `cwd` of each start.
    pub fn starts(&self) -> Vec<Value> {
        self.records("started")
    }

    fn records(&self, extension: &str) -> Vec<Value> {
        let text = fs::read_to_string(self.file(extension)).unwrap_or_default();
        let whole = text.split_inclusive('\n').filter(|line| line.ends_with('\n'));
        whole.map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    fn file(&self, extension: &str) -> PathBuf {
        self.folder.path().join("spec").with_extension(extension)
    }
}

impl Drop for Mock {
    fn drop(&mut self) {
        if let Some(child) = &mut self.listener {
            let _ = child.kill().and_then(|()| child.wait());
        }
    }
}
