//! Logs in to hosted servers with OAuth, and keeps the logins.
//!
//! The server is not trusted: every address that it names passes `reach` before it is contacted or opened. All of this
//! module blocks, and its errors may quote the server.

mod browser;
mod callback;
mod challenge;
mod demand;
mod discovery;
mod fetch;
mod grant;
mod keyring;
mod login;
mod reach;
mod record;
mod registration;
mod renewal;
mod server;
mod store;

pub(super) use challenge::Challenge;
pub use demand::{demand_login, is_demand_for_login, numbered_url};
pub use login::{CALLBACK_HOSTS, Options, Person, log_in, log_out, wants_login};
pub(super) use record::Login;
pub(super) use renewal::renew;
pub use renewal::{renew_apart, renew_here};
pub use server::Hosted;
pub(super) use store::{Stamp, Store};
