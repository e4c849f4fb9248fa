//! Grants of hosts, and which addresses count as public.

use std::{
    fmt,
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
    str::FromStr,
};

use serde::{Deserialize, Serialize};

/// One value of `--net`: `*`, `*.example.com`, `example.com` or an address, each with or without a port.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Host {
    target: Target,
    port: Option<u16>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Target {
    AnyPublic,
    Below(String),
    Name(String),
    Localhost,
    Address(IpAddr),
}

impl Host {
    /// `*`: any public address.
    pub const ANY_PUBLIC: Self = Self { target: Target::AnyPublic, port: None };

    /// The grant for the host of a URL. One on this computer or a private network is granted with its port alone.
    pub fn of_url(text: &str) -> Option<Self> {
        let url = url::Url::parse(text).ok()?;
        let host: Self = url.host_str().filter(|name| !name.contains('*'))?.parse().ok()?;
        Some(if host.is_public() { host } else { Self { port: url.port_or_known_default(), ..host } })
    }

    /// Whether it grants public addresses only.
    pub fn is_public(&self) -> bool {
        match self.target {
            Target::Localhost => false,
            Target::Address(address) => is_public(address),
            _ => true,
        }
    }

    /// Whether it names an address, or this computer, and so leaves no choice to whoever owns a name.
    pub fn is_exact(&self) -> bool {
        matches!(self.target, Target::Localhost | Target::Address(_))
    }

    /// The one name that it grants, unless it is a pattern or an address.
    pub fn name(&self) -> Option<&str> {
        match &self.target {
            Target::Name(name) => Some(name),
            _ => None,
        }
    }

    /// Whether a server may look this name up. It is in lower case.
    pub fn allows_name(&self, name: &str) -> bool {
        match &self.target {
            Target::AnyPublic => true,
            Target::Below(domain) => name.strip_suffix(domain).is_some_and(|start| start.ends_with('.')),
            Target::Name(granted) => granted == name,
            Target::Localhost => name == "localhost",
            Target::Address(_) => false,
        }
    }

    /// Whether a server may connect to `to`, to which the look-ups of `names` led. Whoever owns a name decides where
    /// it leads, so no name grants an address that is not public.
    pub fn allows(&self, to: SocketAddr, names: &[String]) -> bool {
        let address = to.ip().to_canonical();
        self.port.is_none_or(|port| port == to.port())
            && match self.target {
                Target::Address(granted) => granted == address,
                Target::Localhost => address.is_loopback(),
                Target::AnyPublic => is_public(address),
                _ => is_public(address) && names.iter().any(|name| self.allows_name(name)),
            }
    }

    pub(super) fn covers(&self, other: &Self) -> bool {
        self.port.is_none_or(|port| other.port == Some(port))
            && match &other.target {
                same if *same == self.target => true,
                Target::Name(name) | Target::Below(name) => self.allows_name(name),
                Target::Address(address) => self.allows(SocketAddr::new(*address, other.port.unwrap_or(0)), &[]),
                Target::AnyPublic | Target::Localhost => false,
            }
    }
}

impl From<SocketAddr> for Host {
    fn from(to: SocketAddr) -> Self {
        let address = to.ip().to_canonical();
        let target = if address.is_loopback() { Target::Localhost } else { Target::Address(address) };
        Self { target, port: Some(to.port()) }
    }
}

impl FromStr for Host {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let wrong = || "expected a host such as example.com, *.example.com, localhost:5432, 10.0.0.5 or *".to_owned();
        let (name, port) = match text.rsplit_once(':') {
            Some((name, port)) if !name.contains(':') || name.ends_with(']') => {
                (name, Some(port.parse().map_err(|_| wrong())?))
            }
            _ => (text, None),
        };
        let domain = |name: &str| match url::Host::parse(name.trim_end_matches('.')) {
            Ok(url::Host::Domain(name)) if name.bytes().all(is_name_byte) => Ok(name),
            _ => Err(wrong()),
        };
        let target = match (name.trim_matches(['[', ']']).parse::<IpAddr>(), name.strip_prefix("*.")) {
            (Ok(address), _) => Target::Address(address.to_canonical()),
            (_, Some(parent)) => Target::Below(domain(parent)?),
            _ if name == "*" => Target::AnyPublic,
            _ if name.eq_ignore_ascii_case("localhost") => Target::Localhost,
            _ => Target::Name(domain(name)?),
        };
        Ok(Self { target, port })
    }
}

fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_' | b'.')
}

impl fmt::Display for Host {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.target {
            Target::AnyPublic => f.write_str("*"),
            Target::Below(domain) => write!(f, "*.{domain}"),
            Target::Name(name) => f.write_str(name),
            Target::Localhost => f.write_str("localhost"),
            Target::Address(IpAddr::V4(address)) => write!(f, "{address}"),
            Target::Address(IpAddr::V6(address)) => write!(f, "[{address}]"),
        }?;
        self.port.map_or(Ok(()), |port| write!(f, ":{port}"))
    }
}

impl TryFrom<String> for Host {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Host> for String {
    fn from(host: Host) -> Self {
        host.to_string()
    }
}

/// Whether the address belongs to the open internet, by IANA's registries of special-purpose addresses.
fn is_public(address: IpAddr) -> bool {
    match address.to_canonical() {
        IpAddr::V4(address) => is_public_v4(address),
        IpAddr::V6(address) => is_public_v6(address),
    }
}

fn is_public_v4(address: Ipv4Addr) -> bool {
    let is_special = matches!(
        address.octets(),
        [0 | 127 | 224.., ..]
            | [100, 64..=127, ..]
            | [192, 0, 0, _]
            | [198, 18 | 19, ..]
            // Azure serves each machine's own configuration here.
            | [168, 63, 129, 16]
    );
    !(is_special || address.is_private() || address.is_link_local() || address.is_documentation())
}

fn is_public_v6(address: Ipv6Addr) -> bool {
    let embedded = |high: u16, low: u16| is_public_v4(Ipv4Addr::from_bits(u32::from(high) << 16 | u32::from(low)));
    match address.segments() {
        // NAT64 and 6to4 lead to the IPv4 address inside.
        [0x64, 0xff9b, 0, 0, 0, 0, high, low] | [0x2002, high, low, ..] => embedded(high, low),
        [0x2001, 0..0x200 | 0xdb8, ..] => false,
        [first, ..] => (0x2000..0x3fff).contains(&first),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn allows(grant: &str, to: &str, name: &str) -> bool {
        grant.parse::<Host>().unwrap().allows(to.parse().unwrap(), &[name.to_owned()])
    }

    #[test]
    fn no_name_or_star_leads_to_this_computer_a_private_network_or_a_metadata_service() {
        let inner = "127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.169.254 100.100.100.200 168.63.129.16 \
            224.0.0.1 255.255.255.255 [::1] [::] [fe80::1] [fd00:ec2::254] [::ffff:127.0.0.1] [::ffff:10.0.0.1] \
            [64:ff9b::a00:1] [2002:a9fe:a9fe::1]";
        for address in inner.split_whitespace() {
            for grant in ["*", "*.example.com", "api.example.com", "api.example.com:80"] {
                assert!(!allows(grant, &format!("{address}:80"), "api.example.com"), "{grant} {address}");
            }
        }
    }

    #[test]
    fn a_grant_allows_its_own_host_and_port() {
        assert!(allows("*", "93.184.216.34:443", ""));
        assert!(allows("API.example.com.", "[2606:2800::1]:443", "api.example.com"));
        assert!(allows("*.example.com", "93.184.216.34:443", "a.b.example.com"));
        assert!(!allows("*.example.com", "93.184.216.34:443", "badexample.com"));
        assert!(!allows("example.com:443", "93.184.216.34:80", "example.com"));
        assert!(allows("localhost:5432", "[::1]:5432", ""));
        assert!(!allows("localhost:5432", "127.0.0.1:22", ""));
        assert!(allows("10.0.0.5", "[::ffff:10.0.0.5]:22", ""));
    }

    #[test]
    fn a_grant_is_printed_as_it_is_read() {
        for text in ["*", "*:443", "*.example.com", "example.com:8443", "localhost", "10.0.0.5:22", "[fd00::1]:80"] {
            assert_eq!(text.parse::<Host>().unwrap().to_string(), text);
        }
        for text in ["", "https://example.com", "example.com/path", "a*b.com", "example.com:http", "a;b"] {
            assert!(text.parse::<Host>().is_err(), "{text}");
        }
    }
}
