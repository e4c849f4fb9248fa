//! The system's keyring, which holds one short secret for each login.

pub(super) use system::{forget, get, set};

const SERVICE: &str = "toolvet";

#[cfg(any(target_os = "macos", windows))]
mod system {
    #[cfg(target_os = "macos")]
    use apple_native_keyring_store::keychain::Store;
    use keyring_core::{Entry, api::CredentialStoreApi};
    #[cfg(windows)]
    use windows_native_keyring_store::Store;

    fn entry(name: &str) -> Option<Entry> {
        Store::new().ok()?.build(super::SERVICE, name, None).ok()
    }

    pub fn get(name: &str) -> Option<String> {
        entry(name)?.get_password().ok()
    }

    pub fn set(name: &str, secret: &str) -> Option<()> {
        entry(name)?.set_password(secret).ok()
    }

    pub fn forget(name: &str) -> Option<()> {
        entry(name)?.delete_credential().ok()
    }
}

/// The Secret Service, through libsecret's own program. A D-Bus library would cost every user its compile time.
#[cfg(not(any(target_os = "macos", windows)))]
mod system {
    use std::{
        env,
        io::Write,
        path::Path,
        process::{Command, Stdio},
    };

    pub fn get(name: &str) -> Option<String> {
        secret_tool(&["lookup"], name, "")
    }

    pub fn set(name: &str, secret: &str) -> Option<()> {
        secret_tool(&["store", "--label", "toolvet login"], name, secret).map(drop)
    }

    pub fn forget(name: &str) -> Option<()> {
        secret_tool(&["clear"], name, "").map(drop)
    }

    fn secret_tool(action: &[&str], name: &str, input: &str) -> Option<String> {
        const BUS: &str = "DBUS_SESSION_BUS_ADDRESS";
        // Clients start a guard without the variable.
        let usual = format!("/run/user/{}/bus", nix::unistd::getuid());
        let bus = env::var(BUS).ok().or_else(|| Path::new(&usual).exists().then(|| format!("unix:path={usual}")))?;
        let mut command = Command::new("secret-tool");
        command.args(action).args(["service", super::SERVICE, "username", name]).env(BUS, bus);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().ok()?;
        let _ = child.stdin.take()?.write_all(input.as_bytes());
        let output = child.wait_with_output().ok().filter(|output| output.status.success())?;
        String::from_utf8(output.stdout).ok()
    }
}
