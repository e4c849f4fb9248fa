//! Decides which addresses a server may send us to. Nothing here touches the network.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use serde::{Deserialize, Serialize};
use url::Url;

use crate::mcp::web;

/// How far away an address is. A server may name only addresses that are at least as far away as its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Reach {
    /// Link-local and other special addresses, among them those at which clouds hand out credentials.
    Reserved,
    Loopback,
    Private,
    Public,
}

impl Reach {
    fn of(address: IpAddr) -> Self {
        match address {
            IpAddr::V4(address) => Self::of_v4(address),
            IpAddr::V6(address) => Self::of_v6(address),
        }
    }

    fn of_v4(address: Ipv4Addr) -> Self {
        match address.octets() {
            [0 | 224.., ..] | [169, 254, ..] | [192, 0, 0, _] | [100, 100, 100, 200] | [168, 63, 129, 16] => {
                Self::Reserved
            }
            [127, ..] => Self::Loopback,
            [10, ..] | [172, 16..32, ..] | [192, 168, ..] | [100, 64..128, ..] | [198, 18..20, ..] => Self::Private,
            _ => Self::Public,
        }
    }

    fn of_v6(address: Ipv6Addr) -> Self {
        let embedded = |high: u16, low: u16| Self::of_v4(Ipv4Addr::from(u32::from(high) << 16 | u32::from(low)));
        match address.segments() {
            _ if address.is_loopback() => Self::Loopback,
            // Mapped, NAT64 and 6to4 addresses lead to the IPv4 address in them.
            [0, 0, 0, 0, 0, 0xffff, high, low] | [0x64, 0xff9b, 0, 0, 0, 0, high, low] | [0x2002, high, low, ..] => {
                embedded(high, low)
            }
            [0xfd00, 0xec2, ..] | [0xfd20, 0xce, ..] => Self::Reserved,
            [0xfc00..0xfe00, ..] => Self::Private,
            [0x2000..0x4000, ..] => Self::Public,
            _ => Self::Reserved,
        }
    }

    /// A server counts as the farthest of its addresses, and as public if only a proxy can find it.
    pub(super) fn of_server(addresses: impl IntoIterator<Item = IpAddr>) -> Self {
        addresses.into_iter().map(Self::of).max().unwrap_or(Self::Public).max(Self::Loopback)
    }
}

/// Where the requests of one login may go.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Bounds {
    pub server: Reach,
    /// The origins that the user has named: the server's, and that of `--issuer`.
    pub named: Vec<String>,
}

impl Bounds {
    /// Whether `url`, whose host has these `addresses`, may be requested or opened.
    pub(super) fn admit(&self, url: &Url, addresses: impl IntoIterator<Item = IpAddr>) -> Result<(), String> {
        let origin = url.origin().ascii_serialization();
        if url.scheme() != "https" && !(url.scheme() == "http" && web::is_loopback(url)) {
            return Err(format!("the server names an address with {:.16}:, and only https is used", url.scheme()));
        }
        if !url.username().is_empty() || url.password().is_some() {
            return Err("the server names an address with a user name in it, which can disguise its host".to_owned());
        }
        let by_name = web::is_loopback(url).then_some(Reach::Loopback);
        match addresses.into_iter().map(Reach::of).chain(by_name).min() {
            _ if self.named.contains(&origin) => Ok(()),
            Some(Reach::Reserved) => Err(format!("the server names {origin}, a reserved address, which is never used")),
            Some(reach) if reach < self.server => Err(format!(
                "the server names {origin}, which is on this computer or its private network while the server is \
                 not; if that is your own authorization server, name it with --issuer"
            )),
            _ => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn admits(server: &str, url: &str, addresses: &[&str]) -> bool {
        let server = Reach::of_server(server.split_whitespace().map(|it| it.parse().unwrap()));
        let bounds = Bounds { server, named: vec!["https://named.example".into()] };
        bounds.admit(&url.parse().unwrap(), addresses.iter().map(|it| it.parse().unwrap())).is_ok()
    }

    const PUBLIC: &str = "203.0.113.7";

    #[test]
    fn a_public_server_cannot_name_a_private_address_in_any_spelling() {
        let private = "127.0.0.1 127.8.8.8 10.0.0.1 172.16.0.1 172.31.9.9 192.168.1.1 100.64.0.1 0.0.0.0 :: ::1 \
            fd12::1 fe80::1 ::ffff:10.0.0.1 64:ff9b::a00:1 2002:a00:1:: ::a00:1 224.0.0.1 255.255.255.255";
        for address in private.split_whitespace() {
            // One public address does not excuse the others, on either side. Nor does a name that only a proxy knows.
            for server in [PUBLIC, "203.0.113.7 10.0.0.2", ""] {
                assert!(!admits(server, "https://a.example", &[PUBLIC, address]), "{address}");
            }
        }
        assert!(!admits(PUBLIC, "http://localhost/", &[]));
        assert!(admits(PUBLIC, "https://a.example", &["172.32.0.1", "2001:db8::1", "64:ff9b::cb00:7107"]));
    }

    #[test]
    fn no_server_can_name_the_address_of_a_clouds_credentials() {
        for address in ["169.254.169.254", "::ffff:169.254.169.254", "fd00:ec2::254", "100.100.100.200"] {
            for server in [PUBLIC, "10.0.0.1", "127.0.0.1", address] {
                assert!(!admits(server, "https://a.example", &[address]), "{address}");
            }
        }
    }

    #[test]
    fn a_private_server_may_name_its_own_network_and_a_user_any_issuer() {
        assert!(admits("10.0.0.1", "https://a.example", &["192.168.0.1"]));
        assert!(!admits("10.0.0.1", "https://a.example", &["127.0.0.1"]));
        assert!(admits("127.0.0.1", "http://localhost:1/", &["::1"]));
        assert!(admits(PUBLIC, "https://named.example/token", &["10.0.0.1"]));
        assert!(!admits(PUBLIC, "https://named.example:8443/token", &["10.0.0.1"]));
    }

    #[test]
    fn only_https_and_loopback_pages_are_opened() {
        for url in ["http://a.example", "file:///etc/passwd", "javascript:1", "app://localhost", "https://a@b.example"]
        {
            assert!(!admits("127.0.0.1", url, &[]), "{url}");
        }
    }
}
