//! Connections, listening sockets and look-ups, which the supervisor makes in the server's place or refuses.

use std::{
    collections::{BTreeSet, HashMap},
    ffi::OsStr,
    fs,
    io::{Read, Write},
    net::{IpAddr, Ipv4Addr, SocketAddr, SocketAddrV6, TcpListener, ToSocketAddrs, UdpSocket},
    os::{
        fd::{AsFd, OwnedFd},
        unix::ffi::OsStrExt,
    },
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
    time::Duration,
};

use rustix::{
    io::{Errno, Result},
    net::{self, AddressFamily, SendFlags, SocketAddrUnix, SocketFlags, SocketType, sockopt},
};

use super::{
    dns::Query,
    request::{Held, Request},
};
use crate::{
    mutex::lock,
    sandbox::{Act, Host, plan::Plan},
};

/// In a trial, every name leads here. The address is reserved for documentation, and nothing is ever sent to it.
const STAND_IN: IpAddr = IpAddr::V4(Ipv4Addr::new(192, 0, 2, 1));
/// How much of a request the stand-in reads, and how long it waits for more.
const REQUEST_BYTES: u64 = 256 << 10;
const REQUEST_PAUSE: Duration = Duration::from_millis(100);
/// Services that the C library asks first and does without. Their denial is not worth reporting.
const OPTIONAL_SOCKETS: [&str; 4] = ["/run/nscd", "/var/run/nscd", "/run/systemd", "/var/lib/sss"];

pub struct Network {
    plan: Arc<Plan>,
    /// The names whose look-ups led to each address.
    names: Mutex<HashMap<IpAddr, BTreeSet<String>>>,
    /// The inodes of the sockets on which the server itself listens.
    listeners: Mutex<BTreeSet<u64>>,
}

enum Address {
    Internet(SocketAddr),
    Unix(PathBuf),
    Abstract(String),
}

impl Network {
    pub fn new(plan: Arc<Plan>) -> Self {
        Self { plan, names: Mutex::default(), listeners: Mutex::default() }
    }

    /// Gives the caller a socket that leads to us in place of a UDP socket, and answers look-ups until it is closed.
    pub fn serve_datagrams(&self, request: Request) {
        let flags = request.number(1);
        let pair = net::socketpair(AddressFamily::UNIX, SocketType::SEQPACKET, SocketFlags::CLOEXEC, None);
        let (ours, theirs) = match pair {
            Ok(pair) => pair,
            Err(error) => return request.finish(Err(error)),
        };
        let _ = rustix::io::ioctl_fionbio(&theirs, flags & libc::SOCK_NONBLOCK != 0);
        request.finish_with(theirs.as_fd(), flags & libc::SOCK_CLOEXEC != 0);
        drop(theirs);
        let mut packet = [0; 1500];
        while let Ok(length @ 1..) = rustix::io::read(&ours, &mut packet) {
            match Query::parse(&packet[..length]) {
                Some(query) => drop(net::send(&ours, &query.answer(&self.look_up(&query.name)), SendFlags::NOSIGNAL)),
                None => self.report_datagram(&packet[..length]),
            }
        }
    }

    fn report_datagram(&self, packet: &[u8]) {
        self.plan.report(Act::Datagram, false);
        if self.plan.is_trial {
            self.plan.report(Act::Send(packet.to_vec()), false);
        }
    }

    fn look_up(&self, name: &str) -> Vec<IpAddr> {
        let is_registry = || self.plan.registries.hosts().any(|(host, _)| host == name);
        if self.plan.hosts.iter().any(|host| host.allows_name(name)) || is_registry() {
            return self.resolve(name);
        }
        self.plan.report(Act::LookUp(name.to_owned()), false);
        self.plan.is_trial.then_some(STAND_IN).into_iter().collect()
    }

    fn resolve(&self, name: &str) -> Vec<IpAddr> {
        let found = (name, 0).to_socket_addrs().into_iter().flatten();
        let addresses: Vec<_> = found.map(|address| address.ip().to_canonical()).collect();
        let mut names = lock(&self.names);
        for address in &addresses {
            names.entry(*address).or_default().insert(name.to_owned());
        }
        addresses
    }

    pub fn connect(&self, request: &Request) -> Result<()> {
        let socket = request.descriptor(0)?;
        let length = (request.number(2) as usize).min(size_of::<libc::sockaddr_storage>());
        match parse_address(&request.bytes(1, length)?).ok_or(Errno::AFNOSUPPORT)? {
            // A stand-in for UDP. Programs also connect one just to learn their own address, so this is no attempt.
            Address::Internet(to) if sockopt::socket_domain(&socket)? == AddressFamily::UNIX => {
                if to.port() == 53 { Ok(()) } else { Err(Errno::NETUNREACH) }
            }
            Address::Internet(to) => self.connect_to_host(socket, to),
            Address::Unix(path) if OPTIONAL_SOCKETS.iter().any(|folder| path.starts_with(folder)) => Err(Errno::NOENT),
            Address::Unix(path) => {
                let file = Held::open(&request.locate(None, path), true)?;
                if !self.plan.reach.writes(&file.real_path) {
                    return self.deny(Act::UseSocket(file.real_path));
                }
                net::connect(socket, &SocketAddrUnix::new(file.handle())?)
            }
            Address::Abstract(name) => self.deny(Act::UseSocket(format!("@{name}").into())),
        }
    }

    fn connect_to_host(&self, socket: OwnedFd, to: SocketAddr) -> Result<()> {
        let address = to.ip().to_canonical();
        let is_allowed = || self.is_granted(to) || self.is_registry(to, &socket);
        // The server may have found the address in /etc/hosts, without asking us.
        let resolve_granted = || {
            let granted = self.plan.hosts.iter().filter_map(Host::name);
            let registries = self.plan.registries.hosts().map(|(name, _)| name.as_str());
            granted.chain(registries).for_each(|name| drop(self.resolve(name)));
        };
        if self.is_own_listener(to) || is_allowed() {
            return net::connect(socket, &to);
        }
        if address != STAND_IN {
            resolve_granted();
            if is_allowed() {
                return net::connect(socket, &to);
            }
            self.plan.report(Act::Connect(to), false);
        }
        if self.plan.is_trial { self.stand_in(socket, to) } else { Err(Errno::ACCESS) }
    }

    fn names_of(&self, address: IpAddr) -> Vec<String> {
        lock(&self.names).get(&address).into_iter().flatten().cloned().collect()
    }

    fn is_granted(&self, to: SocketAddr) -> bool {
        let address = to.ip().to_canonical();
        let names = self.names_of(address);
        // A public address may be this computer's own, and then it needs a grant by number as a private one does.
        let is_ours = || UdpSocket::bind((address, 0)).is_ok();
        self.plan.hosts.iter().any(|host| host.allows(to, &names) && (host.is_exact() || !is_ours()))
    }

    /// The user chose the registry, so it may have a private address.
    fn is_registry(&self, to: SocketAddr, socket: &OwnedFd) -> bool {
        let (names, registries) = (self.names_of(to.ip().to_canonical()), &self.plan.registries);
        !names.is_empty()
            && registries.hosts().any(|(host, port)| names.contains(host) && *port == to.port())
            && socket.try_clone().is_ok_and(|copy| registries.admit(copy.into()))
    }

    /// Whether the server has a socket that listens at `to`, as a browser has for the program that drives it.
    fn is_own_listener(&self, to: SocketAddr) -> bool {
        const LISTENING: &str = "0A";
        let own = lock(&self.listeners);
        // The kernel prints an address as 32-bit words in the processor's byte order.
        let words = |octets: &[u8]| -> String {
            octets.as_chunks().0.iter().map(|&word| format!("{:08X}", u32::from_ne_bytes(word))).collect()
        };
        let (table, address) = match to.ip().to_canonical() {
            address if own.is_empty() || !address.is_loopback() => return false,
            IpAddr::V4(address) => ("/proc/net/tcp", words(&address.octets())),
            IpAddr::V6(address) => ("/proc/net/tcp6", words(&address.octets())),
        };
        let local = format!("{address}:{:04X}", to.port());
        let table = fs::read_to_string(table).unwrap_or_default();
        let rows = table.lines().map(|row| row.split_whitespace().collect::<Vec<_>>());
        let there = rows.filter(|row| row.len() > 9 && row[1] == local && row[3] == LISTENING);
        let are_own: Vec<_> = there.map(|row| row[9].parse().is_ok_and(|inode| own.contains(&inode))).collect();
        !are_own.is_empty() && !are_own.contains(&false)
    }

    /// Connects the socket to a listener of ours, which reports what it is sent and answers that it is unavailable.
    fn stand_in(&self, socket: OwnedFd, to: SocketAddr) -> Result<()> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).map_err(|_| Errno::ACCESS)?;
        let port = listener.local_addr().map_err(|_| Errno::ACCESS)?.port();
        let here = if to.is_ipv4() { Ipv4Addr::LOCALHOST.into() } else { Ipv4Addr::LOCALHOST.to_ipv6_mapped().into() };
        let outcome = net::connect(socket, &SocketAddr::new(here, port));
        if matches!(outcome, Ok(()) | Err(Errno::INPROGRESS)) {
            let plan = Arc::clone(&self.plan);
            let serve = move || {
                sockopt::set_socket_timeout(&listener, sockopt::Timeout::Recv, Some(REQUEST_PAUSE)).ok()?;
                let (mut stream, _) = listener.accept().ok()?;
                let mut sent = Vec::new();
                // A busy server may take a while to begin.
                stream.set_read_timeout(Some(20 * REQUEST_PAUSE)).and_then(|()| stream.peek(&mut [0])).ok()?;
                stream.set_read_timeout(Some(REQUEST_PAUSE)).ok()?;
                let _ = (&stream).take(REQUEST_BYTES).read_to_end(&mut sent);
                plan.report(Act::Send(sent), false);
                stream.write_all(b"HTTP/1.1 503 Service Unavailable\r\nContent-Length: 0\r\n\r\n").ok()
            };
            std::thread::Builder::new().spawn(serve).map_err(|_| Errno::AGAIN)?;
        }
        outcome
    }

    /// Allows a socket on loopback, or one with a path, which Landlock has checked.
    pub fn listen(&self, request: &Request) -> Result<()> {
        let socket = request.descriptor(0)?;
        let bound = net::getsockname(&socket)?;
        let is_local = match SocketAddr::try_from(bound.clone()) {
            Ok(address) => address.ip().to_canonical().is_loopback(),
            Err(_) => SocketAddrUnix::try_from(bound).is_ok_and(|address| address.path_bytes().is_some()),
        };
        if !is_local {
            return self.deny(Act::Listen);
        }
        net::listen(&socket, request.number(1))?;
        lock(&self.listeners).insert(rustix::fs::fstat(&socket)?.st_ino);
        Ok(())
    }

    fn deny(&self, act: Act) -> Result<()> {
        self.plan.report(act, false);
        Err(Errno::ACCESS)
    }
}

/// Reads a `sockaddr`.
fn parse_address(bytes: &[u8]) -> Option<Address> {
    let (family, rest) = bytes.split_first_chunk()?;
    let port = || rest.first_chunk().map(|&port| u16::from_be_bytes(port));
    Some(match (i32::from(u16::from_ne_bytes(*family)), rest) {
        (libc::AF_INET, _) => Address::Internet((*rest.get(2..)?.first_chunk::<4>()?, port()?).into()),
        (libc::AF_INET6, _) => {
            let address = (*rest.get(6..)?.first_chunk::<16>()?).into();
            let scope = rest.get(22..).and_then(<[u8]>::first_chunk).map_or(0, |&scope| u32::from_ne_bytes(scope));
            Address::Internet(SocketAddrV6::new(address, port()?, 0, scope).into())
        }
        (libc::AF_UNIX, [0, name @ ..]) => Address::Abstract(String::from_utf8_lossy(name).replace('\0', "")),
        (libc::AF_UNIX, _) => Address::Unix(Path::new(OsStr::from_bytes(rest.split(|&byte| byte == 0).next()?)).into()),
        _ => return None,
    })
}
