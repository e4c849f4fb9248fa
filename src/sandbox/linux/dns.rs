//! Just enough of DNS (RFC 1035) to answer a server's look-ups ourselves, so that none of its bytes leave in one.

use std::net::IpAddr;

const HEADER: usize = 12;
const TYPE_A: u16 = 1;
const TYPE_AAAA: u16 = 28;
const NO_SUCH_NAME: u8 = 3;
/// So many addresses fit into the 512 bytes that every resolver takes.
const ANSWERS: usize = 8;

pub struct Query<'a> {
    /// In lower case.
    pub name: String,
    kind: u16,
    /// The header and the question.
    start: &'a [u8],
}

impl<'a> Query<'a> {
    pub fn parse(packet: &'a [u8]) -> Option<Self> {
        let [_, _, flags, _, 0, 1, 0, 0, 0, 0, _, _] = *packet.first_chunk::<HEADER>()? else { return None };
        let (mut labels, mut at) = (Vec::new(), HEADER);
        while let length @ 1.. = usize::from(*packet.get(at)?) {
            labels.push(String::from_utf8_lossy(packet.get(at + 1..at + 1 + length)?).to_ascii_lowercase());
            at += 1 + length;
        }
        let start = packet.get(..at + 5).filter(|_| flags & 0xf8 == 0)?;
        Some(Self { name: labels.join("."), kind: u16::from_be_bytes([start[at + 1], start[at + 2]]), start })
    }

    /// The response that gives those of `addresses` that were asked for. With none at all, the name does not exist.
    pub fn answer(&self, addresses: &[IpAddr]) -> Vec<u8> {
        let wanted = |address: &IpAddr| match (address, self.kind) {
            (IpAddr::V4(address), TYPE_A) => Some(address.octets().to_vec()),
            (IpAddr::V6(address), TYPE_AAAA) => Some(address.octets().to_vec()),
            _ => None,
        };
        let records: Vec<_> = addresses.iter().filter_map(wanted).take(ANSWERS).collect();
        let code = if addresses.is_empty() { NO_SUCH_NAME } else { 0 };
        let mut packet = self.start.to_vec();
        packet[2..HEADER].copy_from_slice(&[0x81, 0x80 | code, 0, 1, 0, records.len() as u8, 0, 0, 0, 0]);
        for record in records {
            // The name of the question, the type, the class "internet", a minute to live, and the length.
            packet.extend([0xc0, HEADER as u8, 0, self.kind as u8, 0, 1, 0, 0, 0, 60, 0, record.len() as u8]);
            packet.extend(record);
        }
        packet
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const QUERY: &[u8] = b"\x12\x34\x01\x00\x00\x01\0\0\0\0\0\0\x03API\x07example\0\x00\x01\x00\x01";

    #[test]
    fn answers_with_the_addresses_of_the_family_that_was_asked_for() {
        let query = Query::parse(QUERY).unwrap();
        assert_eq!(query.name, "api.example");
        let answer = query.answer(&["::1".parse().unwrap(), "192.0.2.7".parse().unwrap()]);
        assert_eq!(answer[..8], [0x12, 0x34, 0x81, 0x80, 0, 1, 0, 1]);
        assert!(answer.ends_with(&[0, 4, 192, 0, 2, 7]));
    }

    #[test]
    fn a_cut_packet_is_no_query() {
        assert!((0..QUERY.len()).all(|length| Query::parse(&QUERY[..length]).is_none()));
    }
}
