//! This machine's name, addresses and subnets. The system is asked, and nothing is contacted.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

/// One of this machine's addresses, and how many leading bits its neighbours share with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Subnet {
    pub address: IpAddr,
    pub prefix: u32,
}

impl Subnet {
    /// A prefix of 0 would be the whole Internet, and means only that the system knows none.
    pub fn contains(&self, other: IpAddr) -> bool {
        let shared_bits = match (self.address, other) {
            (IpAddr::V4(own), IpAddr::V4(other)) => (own.to_bits() ^ other.to_bits()).leading_zeros(),
            (IpAddr::V6(own), IpAddr::V6(other)) => (own.to_bits() ^ other.to_bits()).leading_zeros(),
            _ => return false,
        };
        self.prefix > 0 && shared_bits >= self.prefix
    }

    /// The address that reaches every neighbour. IPv6 has none, nor has a link between just two machines.
    pub fn broadcast(&self) -> Option<Ipv4Addr> {
        match self.address {
            IpAddr::V4(own) if (1..=30).contains(&self.prefix) => {
                Some((own.to_bits() | u32::MAX >> self.prefix).into())
            }
            _ => None,
        }
    }
}

/// Whether a peer is on this machine, in a private or link-local range, or in one of the `subnets`.
pub fn is_nearby(peer: IpAddr, subnets: &[Subnet]) -> bool {
    // A socket for both families gives IPv4 peers as IPv6 addresses.
    let peer = peer.to_canonical();
    let is_local_range = match peer {
        IpAddr::V4(peer) => peer.is_private() || peer.is_link_local(),
        IpAddr::V6(peer) => peer.is_unique_local() || peer.is_unicast_link_local(),
    };
    is_local_range || peer.is_loopback() || subnets.iter().any(|subnet| subnet.contains(peer))
}

/// What guests can type: the machine's name, then its IPv4 addresses, then its IPv6 ones.
pub fn names() -> Vec<String> {
    let mut names = vec![computer_name()];
    let mut ipv6_names = Vec::new();
    for subnet in subnets() {
        match subnet.address {
            IpAddr::V4(address) => names.push(address.to_string()),
            // A link-local address is of no use without the guest's own name for the link.
            IpAddr::V6(address) if address.is_unicast_link_local() => {}
            IpAddr::V6(address) => ipv6_names.push(address.to_string()),
        }
    }
    names.append(&mut ipv6_names);
    names
}

#[cfg(unix)]
pub fn computer_name() -> String {
    let mut name = [0u8; 256];
    // SAFETY: the buffer is longer than we say, so its last byte stays zero.
    unsafe { libc::gethostname(name.as_mut_ptr().cast(), name.len() - 1) };
    let name = std::ffi::CStr::from_bytes_until_nul(&name).unwrap_or_default();
    name.to_string_lossy().into_owned()
}

#[cfg(windows)]
pub fn computer_name() -> String {
    std::env::var("COMPUTERNAME").unwrap_or_default()
}

/// Those of the interfaces that are up and plugged in, loopback aside.
#[cfg(unix)]
pub fn subnets() -> Vec<Subnet> {
    let mut subnets = Vec::new();
    let mut list = std::ptr::null_mut();
    // SAFETY: the system makes the list, an address and its mask have the type that the family names,
    // and the list is freed last.
    unsafe {
        if libc::getifaddrs(&mut list) != 0 {
            return subnets;
        }
        let ipv4 = |at: *mut libc::sockaddr| {
            let address = (&raw const (*at.cast::<libc::sockaddr_in>()).sin_addr).read_unaligned();
            Ipv4Addr::from(address.s_addr.to_ne_bytes())
        };
        let ipv6 = |at: *mut libc::sockaddr| {
            let address = (&raw const (*at.cast::<libc::sockaddr_in6>()).sin6_addr).read_unaligned();
            Ipv6Addr::from(address.s6_addr)
        };
        for entry in std::iter::successors(list.as_ref(), |entry| entry.ifa_next.as_ref()) {
            let working = libc::IFF_UP | libc::IFF_RUNNING;
            let flags = entry.ifa_flags as i32 & (working | libc::IFF_LOOPBACK);
            if flags != working || entry.ifa_addr.is_null() || entry.ifa_netmask.is_null() {
                continue;
            }
            match i32::from((*entry.ifa_addr).sa_family) {
                libc::AF_INET => subnets.push(Subnet {
                    address: ipv4(entry.ifa_addr).into(),
                    prefix: ipv4(entry.ifa_netmask).to_bits().leading_ones(),
                }),
                libc::AF_INET6 => subnets.push(Subnet {
                    address: ipv6(entry.ifa_addr).into(),
                    prefix: ipv6(entry.ifa_netmask).to_bits().leading_ones(),
                }),
                _ => {}
            }
        }
        libc::freeifaddrs(list);
    }
    subnets
}

/// Those of the addresses that are in use, loopback aside.
#[cfg(windows)]
pub fn subnets() -> Vec<Subnet> {
    use winapi::shared::netioapi::{FreeMibTable, GetUnicastIpAddressTable, MIB_UNICASTIPADDRESS_ROW};
    use winapi::shared::nldef::IpDadStatePreferred;
    use winapi::shared::ws2def::{AF_INET, AF_INET6, AF_UNSPEC};
    let mut subnets = Vec::new();
    let mut table = std::ptr::null_mut();
    // SAFETY: the system makes the table with as many rows as it states, an address has the type that
    // its family names, and the table is freed last.
    unsafe {
        if GetUnicastIpAddressTable(AF_UNSPEC as u16, &mut table) != 0 {
            return subnets;
        }
        let first = (&raw const (*table).Table).cast::<MIB_UNICASTIPADDRESS_ROW>();
        for row in std::slice::from_raw_parts(first, (*table).NumEntries as usize) {
            let address: IpAddr = match i32::from(*row.Address.si_family()) {
                AF_INET => Ipv4Addr::from(row.Address.Ipv4().sin_addr.S_un.S_addr().to_ne_bytes()).into(),
                AF_INET6 => Ipv6Addr::from(*row.Address.Ipv6().sin6_addr.u.Byte()).into(),
                _ => continue,
            };
            if row.DadState == IpDadStatePreferred && !address.is_loopback() {
                let prefix = row.OnLinkPrefixLength.into();
                subnets.push(Subnet { address, prefix });
            }
        }
        FreeMibTable(table.cast());
    }
    subnets
}

#[cfg(test)]
mod tests {
    use super::*;

    fn subnet(address: &str, prefix: u32) -> Subnet {
        let address = address.parse().unwrap();
        Subnet { address, prefix }
    }

    #[test]
    fn the_machine_has_a_name_and_offers_no_loopback_address() {
        assert!(!names()[0].is_empty());
        assert!(subnets().iter().all(|subnet| !subnet.address.is_loopback()));
    }

    #[test]
    fn only_local_ranges_and_own_subnets_are_nearby() {
        let own = [
            subnet("198.51.100.7", 25),
            subnet("2001:db8:1::7", 64),
            subnet("192.0.2.1", 0),
        ];
        let inside = "127.0.0.9 ::1 10.1.2.3 172.31.0.1 192.168.9.9 169.254.0.1 fd00::1 fe80::1 ::ffff:10.0.0.1 \
            198.51.100.127 ::ffff:198.51.100.1 2001:db8:1::ffff";
        let outside = "172.32.0.1 100.64.0.1 198.51.100.128 ::ffff:203.0.113.1 2001:db8:2::7 192.0.2.2 ::a00:1";
        for (peers, expected) in [(inside, true), (outside, false)] {
            for peer in peers.split(' ') {
                assert_eq!(is_nearby(peer.parse().unwrap(), &own), expected, "{peer}");
            }
        }
    }

    #[test]
    fn a_broadcast_stays_in_its_subnet() {
        assert_eq!(subnet("10.1.2.3", 22).broadcast(), Some(Ipv4Addr::new(10, 1, 3, 255)));
        for none in [subnet("10.1.2.3", 0), subnet("10.1.2.3", 32), subnet("fd00::1", 24)] {
            assert_eq!(none.broadcast(), None);
        }
    }
}
