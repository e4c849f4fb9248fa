//! The cookies of one origin, by which a load balancer finds a session. They last as long as the connection.

use std::collections::BTreeMap;

use jiff::{SignedDuration, Timestamp, fmt::rfc2822};
use reqwest::header::{HeaderMap, HeaderValue, SET_COOKIE};

const COOKIES: usize = 50;
const COOKIE_BYTES: usize = 4096;

/// `Domain` and `Path` do not matter, since every request goes to the one server that set the cookie.
#[derive(Default)]
pub struct Cookies(BTreeMap<String, (String, Option<Timestamp>)>);

impl Cookies {
    pub fn take_from(&mut self, response: &HeaderMap) {
        let lines = response.get_all(SET_COOKIE).into_iter().filter_map(|line| line.to_str().ok());
        for line in lines.filter(|line| line.len() <= COOKIE_BYTES) {
            let (pair, attributes) = line.split_once(';').unwrap_or((line, ""));
            let Some((name, value)) = pair.split_once('=') else { continue };
            if self.0.len() < COOKIES || self.0.contains_key(name.trim()) {
                self.0.insert(name.trim().to_owned(), (value.trim().to_owned(), expiry(attributes)));
            }
        }
    }

    /// The `Cookie` header, with the one that the user has `given` in front. `None` if the server has set none.
    pub fn header(&mut self, given: Option<&HeaderValue>) -> Option<HeaderValue> {
        self.0.retain(|_, (_, expiry)| expiry.is_none_or(|expiry| expiry > Timestamp::now()));
        if self.0.is_empty() {
            return None;
        }
        let given = given.and_then(|given| given.to_str().ok()).map(str::to_owned);
        let pairs = given.into_iter().chain(self.0.iter().map(|(name, (value, _))| format!("{name}={value}")));
        pairs.collect::<Vec<_>>().join("; ").try_into().ok()
    }
}

fn expiry(attributes: &str) -> Option<Timestamp> {
    let attribute = |name: &str| {
        let mut pairs = attributes.split(';').filter_map(|attribute| attribute.split_once('='));
        pairs.find(|(key, _)| key.trim().eq_ignore_ascii_case(name)).map(|(_, value)| value.trim())
    };
    match attribute("max-age").and_then(|seconds| seconds.parse().ok()) {
        Some(seconds) => Timestamp::now().checked_add(SignedDuration::from_secs(seconds)).ok(),
        None => rfc2822::DateTimeParser::new().parse_timestamp(attribute("expires")?.replace('-', " ")).ok(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cookies_are_replaced_and_expire() {
        let mut cookies = Cookies::default();
        let lines =
            ["a=1; Path=/", "a=2", "b=1", "b=; Max-Age=0", "c=1; expires=Thu, 01-Jan-1970 00:00:01 GMT", "junk"];
        cookies.take_from(&lines.into_iter().map(|line| (SET_COOKIE, HeaderValue::from_static(line))).collect());
        assert_eq!(cookies.header(Some(&HeaderValue::from_static("own=1"))).unwrap(), "own=1; a=2");
    }
}
