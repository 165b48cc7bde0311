//! What guests can type to reach this machine. The system is asked, and nothing is contacted.

/// The machine's name, then its IPv4 addresses, then its IPv6 ones.
#[cfg(unix)]
pub fn names() -> Vec<String> {
    use std::net::{Ipv4Addr, Ipv6Addr};
    let mut name = [0u8; 256];
    // SAFETY: the buffer is longer than we say, so its last byte stays zero.
    unsafe { libc::gethostname(name.as_mut_ptr().cast(), name.len() - 1) };
    let name = std::ffi::CStr::from_bytes_until_nul(&name)
        .unwrap_or_default()
        .to_string_lossy();
    let mut names = vec![name.into_owned()];
    let mut ipv6_names = Vec::new();
    let mut list = std::ptr::null_mut();
    // SAFETY: the system makes the list, each address has the type that its family names, and the list is freed last.
    unsafe {
        if libc::getifaddrs(&mut list) != 0 {
            return names;
        }
        for entry in std::iter::successors(list.as_ref(), |entry| entry.ifa_next.as_ref()) {
            let flags = entry.ifa_flags as i32 & (libc::IFF_UP | libc::IFF_LOOPBACK);
            if flags != libc::IFF_UP || entry.ifa_addr.is_null() {
                continue;
            }
            match i32::from((*entry.ifa_addr).sa_family) {
                libc::AF_INET => {
                    let address = entry.ifa_addr.cast::<libc::sockaddr_in>().read_unaligned();
                    names.push(Ipv4Addr::from(address.sin_addr.s_addr.to_ne_bytes()).to_string());
                }
                libc::AF_INET6 => {
                    let address = entry.ifa_addr.cast::<libc::sockaddr_in6>().read_unaligned();
                    let ip = Ipv6Addr::from(address.sin6_addr.s6_addr);
                    // A link-local address is of no use without the guest's own name for the link.
                    if !ip.is_unicast_link_local() {
                        ipv6_names.push(ip.to_string());
                    }
                }
                _ => {}
            }
        }
        libc::freeifaddrs(list);
    }
    names.append(&mut ipv6_names);
    names
}

/// The name alone, which Windows machines on one network resolve.
#[cfg(not(unix))]
pub fn names() -> Vec<String> {
    std::env::var("COMPUTERNAME").into_iter().collect()
}

#[test]
fn the_machine_has_a_name_and_offers_no_loopback_address() {
    let names = names();
    assert!(!names[0].is_empty());
    assert!(
        names[1..]
            .iter()
            .all(|ip| !ip.parse::<std::net::IpAddr>().unwrap().is_loopback()),
        "{names:?}"
    );
}
