//! Waits on loopback for the browser to come back with a code.

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    net::{Ipv4Addr, Ipv6Addr, TcpListener, TcpStream},
    sync::mpsc,
    thread,
    time::{Duration, Instant},
};

use url::{Url, form_urlencoded};

use super::{discovery::Issuer, grant::Denial};

const PATIENCE: Duration = Duration::from_secs(300);
const POLL: Duration = Duration::from_millis(20);
const REQUEST_BYTES: u64 = 64 << 10;

pub(super) struct Callback {
    listeners: Vec<TcpListener>,
    port: u16,
}

/// The query with which the browser came back.
pub(super) struct Arrival(Vec<(String, String)>);

impl Callback {
    /// Any free port will do unless one is named.
    pub(super) fn listen(port: Option<u16>) -> Result<Self, String> {
        let listen = || {
            let first = TcpListener::bind((Ipv4Addr::LOCALHOST, port.unwrap_or(0)))?;
            let port = first.local_addr()?.port();
            // A browser may take `localhost` for either.
            let listeners: Vec<_> = [first].into_iter().chain(TcpListener::bind((Ipv6Addr::LOCALHOST, port))).collect();
            listeners.iter().try_for_each(|listener| listener.set_nonblocking(true))?;
            io::Result::Ok(Self { listeners, port })
        };
        listen().map_err(|error| format!("cannot listen on loopback ({error}); choose another --callback-port"))
    }

    pub(super) fn address(&self, host: &str) -> String {
        format!("http://{host}:{}/callback", self.port)
    }

    /// Whatever comes without this `state` is not from our visit, and is ignored.
    pub(super) fn wait(self, state: &str, mut pasted: impl FnMut() -> Option<String>) -> Result<Arrival, String> {
        let (deadline, (sender, arrivals)) = (Instant::now() + PATIENCE, mpsc::channel());
        while Instant::now() < deadline {
            for (stream, _) in self.listeners.iter().filter_map(|listener| listener.accept().ok()) {
                let (sender, state) = (sender.clone(), state.to_owned());
                // Browsers open connections on which they say nothing.
                thread::spawn(move || serve(&stream, &state).ok().flatten().map(|arrival| sender.send(arrival)));
            }
            let typed = pasted().and_then(|line| Arrival::of(Url::parse(line.trim()).ok()?.query()?, state));
            if let Some(arrival) = typed.or_else(|| arrivals.recv_timeout(POLL).ok()) {
                return Ok(arrival);
            }
        }
        Err("it did not come back within 5 minutes; if its page refused the redirect address, set that with \
             --callback-host and --callback-port"
            .to_owned())
    }
}

fn serve(mut stream: &TcpStream, state: &str) -> io::Result<Option<Arrival>> {
    stream.set_nonblocking(false)?;
    stream.set_read_timeout(Some(Duration::from_secs(10)))?;
    let lines = BufReader::new(stream.take(REQUEST_BYTES)).lines().map_while(Result::ok);
    let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
    let query = head.first().and_then(|line| line.strip_prefix("GET /callback?")?.split(' ').next());
    let arrival = query.and_then(|query| Arrival::of(query, state));
    let (status, text) = match arrival {
        Some(_) => ("200 OK", "You can close this page. The terminal says whether toolvet is logged in."),
        None => ("404 Not Found", "toolvet is waiting for another login than this one."),
    };
    let headers = "Content-Type: text/plain\r\nCache-Control: no-store\r\nConnection: close";
    let _ = write!(stream, "HTTP/1.1 {status}\r\n{headers}\r\nContent-Length: {}\r\n\r\n{text}", text.len());
    Ok(arrival)
}

impl Arrival {
    fn of(query: &str, state: &str) -> Option<Self> {
        Some(Self(form_urlencoded::parse(query.as_bytes()).into_owned().collect()))
            .filter(|arrival| arrival.get("state") == Some(state))
    }

    fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    /// A code from another issuer than the one whose endpoint would get it is being stolen (RFC 9207).
    pub(super) fn code(&self, issuer: &Issuer) -> Result<String, String> {
        let must_be_named = issuer.authorization_response_iss_parameter_supported == Some(true);
        if self.get("iss").map_or(must_be_named, |named| named != issuer.issuer) {
            return Err(format!(
                "the answer does not name {:.200} as its issuer, so it was not used; tell the server's maker",
                issuer.issuer
            ));
        }
        match (self.get("error"), self.get("code")) {
            (None, Some(code)) if !code.is_empty() => Ok(code.to_owned()),
            (Some("access_denied"), _) => Err("access was denied on the page; log in again to allow it".to_owned()),
            (error, _) => {
                let words: Vec<_> =
                    [error.unwrap_or("no code")].into_iter().chain(self.get("error_description")).collect();
                Err(Denial::Refused(format!("{:.300}", words.join(": "))).into())
            }
        }
    }
}
