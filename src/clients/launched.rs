//! What an entry launches, reduced to what an approval is about.

use std::{collections::BTreeSet, ops::Range, path::Path};

use super::{
    declared::{Declared, Target},
    placeholders::{Dialect, next_placeholder},
};
use crate::document::Node;

/// A command line or URL, and the names of what it is given. Its words may hold secrets.
#[derive(Clone, Default)]
pub struct Launched {
    /// The program and its arguments, or the URL alone.
    pub words: Vec<String>,
    /// The names of its variables, and of its headers in lower case.
    pub variables: BTreeSet<String>,
    /// The folder that it starts in, as its entry has it.
    pub cwd: Option<String>,
    /// The file that gives it more variables.
    pub env_file: Option<String>,
    /// Whether a client has filled in the placeholders, as it has when a guard starts.
    pub is_filled: bool,
}

impl Launched {
    /// Reads an entry as it is written, and through any guard. `None` if it does not say what it launches.
    pub fn of(entry: Node) -> Option<Self> {
        let outer = Declared::outermost(entry)?;
        let mut launched = match outer.guard() {
            Some((_, command)) if outer.is_real_guard() => behind_guard(&outer, command),
            _ => unguarded(&outer)?,
        };
        let body = entry.get("transport").filter(|it| it.get("command").is_some()).unwrap_or(entry);
        let text = |key| body.get(key).and_then(Node::as_str).map(str::to_owned);
        (launched.cwd, launched.env_file) = (text("cwd"), text("envFile"));
        Some(launched)
    }

    /// The first placeholder in `text`, in any client's spelling.
    pub fn next_placeholder(text: &str) -> Option<Range<usize>> {
        let found = [Dialect::Shell, Dialect::Curly].into_iter().filter_map(|it| next_placeholder(text, it));
        found.map(|(span, _)| span).min_by_key(|span| span.start)
    }
}

#[cfg(feature = "live")]
impl From<&crate::mcp::Launch> for Launched {
    fn from(launch: &crate::mcp::Launch) -> Self {
        use crate::mcp::Launch;
        let (words, variables) = match launch {
            Launch::Stdio { command, args, env, .. } => {
                ([std::slice::from_ref(command), args].concat(), env.iter().map(|(name, _)| name.clone()).collect())
            }
            Launch::Remote { url, headers, .. } => {
                (vec![url.clone()], headers.iter().map(|(name, _)| name.to_lowercase()).collect())
            }
        };
        Self { words, variables, is_filled: true, ..Self::default() }
    }
}

impl Declared<'_> {
    /// Whether its guard is the installed program, and no file of a project that is only named alike.
    pub(super) fn is_real_guard(&self) -> bool {
        let program = self.arguments().first().map_or("", |program| program.text());
        let is_named = |name: &str| matches!(name, "toolvet" | "toolvet.exe");
        let is_absolute = Path::new(program).has_root() || program.get(1..2) == Some(":");
        is_named(program) || is_absolute && program.rsplit(['/', '\\']).next().is_some_and(is_named)
    }

    fn setting_names(&self) -> impl Iterator<Item = &str> {
        self.settings.iter().map(|it| it.name).chain(self.passed.iter().map(|it| it.name))
    }
}

fn texts(nodes: &[Node]) -> Vec<String> {
    nodes.iter().map(|node| node.text().to_owned()).collect()
}

fn unguarded(declared: &Declared) -> Option<Launched> {
    let (mut words, names) = (texts(declared.arguments()), declared.setting_names());
    let variables = match &declared.target {
        Target::Provided => return None,
        Target::Url(_) => names.map(str::to_lowercase).collect(),
        Target::Command(_) => names.map(str::to_owned).collect(),
        Target::Package { registry, identifier, version, .. } => {
            let package = [*registry, identifier.text()].into_iter().chain(version.map(Node::text));
            words.splice(..0, package.map(str::to_owned));
            names.map(str::to_owned).collect()
        }
    };
    Some(Launched { words, variables, ..Launched::default() })
}

fn behind_guard(guard: &Declared, command: &[Node]) -> Launched {
    let values = |option| guard.guard_option(option).map(Node::text);
    let name_in = |setting: &str| setting.split(['=', ':']).next().unwrap_or_default().trim().to_owned();
    if !command.is_empty() {
        let variables = guard.setting_names().map(str::to_owned).chain(values("--env").map(name_in)).collect();
        return Launched { words: texts(command), variables, ..Launched::default() };
    }
    let url_in = |variable: &str| match guard.settings.iter().find(|setting| setting.name == variable) {
        Some(setting) => setting.value.text().to_owned(),
        None => format!("${{{variable}}}"),
    };
    let words = values("--url").map(str::to_owned).chain(values("--url-env").map(url_in)).collect();
    let headers = values("--header").chain(values("--header-env")).map(|header| name_in(header).to_lowercase());
    let bearer = values("--bearer-env").map(|_| "authorization".to_owned());
    // Any other variable acts on the guard itself.
    let carriers = values("--header-env").filter_map(|header| Some(header.split_once('=')?.1));
    let carriers: Vec<_> = carriers.chain(values("--url-env")).chain(values("--bearer-env")).collect();
    let others = guard.setting_names().filter(|name| !carriers.contains(name) && !name.starts_with("TOOLVET_"));
    Launched {
        words,
        variables: headers.chain(bearer).chain(others.map(str::to_owned)).collect(),
        ..Launched::default()
    }
}
