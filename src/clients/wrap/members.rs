//! The members that an entry of a TOML or YAML config has with the guard in front, and without it.

use serde_json::{Map, Value, json};

use super::guard::{Guard, URL_VARIABLE, WAS_VARIABLE, header_variable, remote_options};
use crate::{
    clients::{Declared, Entry, Target, declared::URL_KEYS, login::OAUTH_VARIABLE},
    document::Node,
};

pub(super) type Members = Map<String, Value>;

/// Keys that a client refuses on an entry with a command. The first three can hold headers.
const REMOTE_KEYS: [&str; 5] =
    ["headers", "http_headers", "requestOptions", "env_http_headers", "bearer_token_env_var"];

/// Keys about a login, which Codex refuses there too, and the variables that hold their JSON meanwhile.
const LOGIN_KEYS: [(&str, &str); 3] =
    [("oauth", OAUTH_VARIABLE), ("scopes", "TOOLVET_WAS_SCOPES"), ("oauth_resource", "TOOLVET_WAS_OAUTH_RESOURCE")];

pub(super) fn json_of(node: Node) -> String {
    let mut json = String::new();
    node.write_json(&mut json);
    json
}

pub(super) fn of(entry: &Entry) -> Option<Members> {
    serde_json::from_str(&json_of(entry.node())).ok()
}

/// The keys for the program, its variables, and those that it takes from the client. Goose has its own.
fn keys(members: &Members) -> [&'static str; 3] {
    let is_goose = members.contains_key("cmd") || members.contains_key("uri");
    if is_goose { ["cmd", "envs", "env_keys"] } else { ["command", "env", "env_vars"] }
}

/// The entry with the guard in front.
pub(super) fn wrapped(entry: &Entry, guard: &Guard) -> Option<Members> {
    let (mut members, mut words) = (of(entry)?, guard.opening(entry));
    let Declared { target, settings, passed } = Declared::of(entry.node())?;
    let [command, env, env_vars] = keys(&members);
    let own_program = members.insert(command.to_owned(), words.remove(0).into());
    let mut own_arguments = Vec::new();
    match target {
        Target::Command(_) => {
            words.extend(["--", own_program?.as_str()?].map(str::to_owned));
            own_arguments = members.get("args").and_then(Value::as_array).cloned().unwrap_or_default();
        }
        Target::Url(url) => {
            let (options, is_private) = remote_options(url.text(), settings.iter().map(|header| header.name));
            words.extend(options);
            words.extend(passed.iter().flat_map(|header| match header.is_bearer {
                true => ["--bearer-env".to_owned(), header.variable.to_owned()],
                false => ["--header-env".to_owned(), format!("{}={}", header.name, header.variable)],
            }));
            let first_of = |keys: &[&'static str]| keys.iter().copied().find(|key| members.contains_key(*key));
            let was = [first_of(&URL_KEYS), first_of(&REMOTE_KEYS[..3]), members.get("type").and_then(Value::as_str)];
            let mut variables = members.get(env).and_then(Value::as_object).cloned().unwrap_or_default();
            variables.insert(WAS_VARIABLE.to_owned(), was.map(|part| part.unwrap_or("-")).join(" ").into());
            variables.extend(is_private.then(|| (URL_VARIABLE.to_owned(), url.text().into())));
            variables.extend(settings.iter().enumerate().map(|(at, it)| (header_variable(at), it.value.text().into())));
            for (key, variable) in LOGIN_KEYS {
                variables.extend(members.remove(key).map(|value| (variable.to_owned(), value.to_string().into())));
            }

            members.retain(|key, _| !URL_KEYS.contains(&key.as_str()) && !REMOTE_KEYS.contains(&key.as_str()));
            members.insert(env.to_owned(), variables.into());
            if !passed.is_empty() {
                members.insert(env_vars.to_owned(), passed.iter().map(|header| header.variable).collect());
            }
            members.entry("type").and_modify(|kind| *kind = "stdio".into());
        }
        Target::Package { .. } | Target::Provided => return None,
    }
    members.insert("args".to_owned(), words.into_iter().map(Value::from).chain(own_arguments).collect());
    Some(members)
}

/// The entry without its guard.
pub(super) fn unwrapped(entry: &Entry) -> Option<Members> {
    let mut members = of(entry)?;
    let Declared { target, settings, passed } = Declared::of(entry.node())?;
    let [command, env, env_vars] = keys(&members);
    let arguments = members.remove("args")?;
    let Target::Url(url) = target else {
        let mut own = arguments.as_array()?.iter().skip_while(|word| *word != "--").skip(1).cloned();
        members.insert(command.to_owned(), own.next()?);
        let own: Vec<_> = own.collect();
        members.extend((!own.is_empty()).then(|| ("args".to_owned(), own.into())));
        return Some(members);
    };
    let mut variables = members.remove(env)?.as_object()?.clone();
    let was = variables.get(WAS_VARIABLE)?.as_str()?.to_owned();
    let [url_key, holder, kind] = was.splitn(3, ' ').collect::<Vec<_>>()[..] else { return None };
    for (key, variable) in LOGIN_KEYS {
        let value = variables.get(variable).and_then(|json| serde_json::from_str(json.as_str()?).ok());
        members.extend(value.map(|value| (key.to_owned(), value)));
    }
    variables.retain(|name, _| !name.starts_with("TOOLVET_"));
    members.extend((!variables.is_empty()).then(|| (env.to_owned(), variables.into())));
    members.remove(command);
    members.insert(url_key.to_owned(), url.text().into());
    members.extend((kind != "-").then(|| ("type".to_owned(), kind.into())));

    let headers: Members = settings.iter().map(|header| (header.name.to_owned(), header.value.text().into())).collect();
    let headers = if holder == "requestOptions" { json!({"headers": headers}) } else { headers.into() };
    members.extend((holder != "-").then(|| (holder.to_owned(), headers)));
    for header in &passed {
        members.remove(env_vars);
        match header.is_bearer {
            true => *members.entry("bearer_token_env_var").or_insert(Value::Null) = header.variable.into(),
            false => members.entry("env_http_headers").or_insert(json!({}))[header.name] = header.variable.into(),
        }
    }
    Some(members)
}
