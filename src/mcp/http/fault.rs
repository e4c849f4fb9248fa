//! Why an exchange gave no answer, sorted by what may be done about it.

use reqwest::StatusCode;

use crate::mcp::{Failure, web};

pub(super) enum Fault {
    /// The server never took the request, so it may be sent again.
    Untaken(Failure),
    /// The server may have taken the request, and may do better next time.
    Broken(Failure),
    /// A call was not sent, since the server may have changed after the guard checked it.
    Unchecked,
    /// The server wants a login. The text says which command to run.
    Unauthorized(String),
    /// Another attempt would end the same.
    Final(Failure),
}

impl Fault {
    /// What a status other than success means.
    pub(super) fn of_status(status: StatusCode) -> Self {
        let failure = Failure { reason: format!("the server answered HTTP {status}"), rejected: true };
        match status.as_u16() {
            300..400 => {
                format!("the server redirects to another origin or in a circle (HTTP {status}), which is not followed")
                    .into()
            }
            // A gateway gives these also after it has handed the request on.
            408 | 429 | 502..=504 | 520..=530 => Self::Broken(failure),
            _ => Self::Final(failure),
        }
    }

    pub(super) fn into_failure(self) -> Failure {
        match self {
            Self::Untaken(failure) | Self::Broken(failure) | Self::Final(failure) => failure,
            Self::Unchecked => "the connection to the server was interrupted".to_owned().into(),
            Self::Unauthorized(demand) => demand.into(),
        }
    }
}

impl From<String> for Fault {
    fn from(reason: String) -> Self {
        Self::Final(reason.into())
    }
}

impl From<reqwest::Error> for Fault {
    fn from(error: reqwest::Error) -> Self {
        let kind = if error.is_connect() { Self::Untaken } else { Self::Broken };
        kind(web::describe(error).into())
    }
}
