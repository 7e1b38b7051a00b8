//! Keeps a draft's links from reaching this machine or its network.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use url::{Host, Url};

pub fn is_private(address: IpAddr) -> bool {
    match address {
        IpAddr::V4(v4) => {
            let is_reserved =
                matches!(v4.octets(), [0 | 240.., ..] | [100, 64..128, ..] | [192, 0, 0, _] | [198, 18 | 19, ..]);
            v4.is_loopback() || v4.is_private() || v4.is_link_local() || v4.is_multicast() || is_reserved
        }
        IpAddr::V6(v6) => match v6.segments() {
            // These carry an IPv4 address: mapped or compatible, NAT64, and 6to4.
            [0, 0, 0, 0, 0, 0 | 0xFFFF, high, low] | [0x64, 0xFF9B, .., high, low] | [0x2002, high, low, ..] => {
                is_private(Ipv4Addr::from(u32::from(high) << 16 | u32::from(low)).into())
            }
            [first, ..] => v6.is_unique_local() || v6.is_multicast() || first & 0xFF80 == 0xFE80,
        },
    }
}

/// What can be told without a look-up, which is all that can be told behind a proxy.
pub fn has_private_host(url: &Url) -> bool {
    match url.host() {
        Some(Host::Ipv4(address)) => is_private(address.into()),
        Some(Host::Ipv6(address)) => is_private(address.into()),
        Some(Host::Domain(name)) => {
            let name = name.trim_end_matches('.');
            !name.contains('.')
                || [".localhost", ".local", ".internal", ".home.arpa"].iter().any(|ending| name.ends_with(ending))
        }
        None => true,
    }
}

#[derive(Debug)]
pub enum LookupError {
    Private,
    NoSuchHost,
    Failed,
}

impl std::fmt::Display for LookupError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{self:?}")
    }
}

impl std::error::Error for LookupError {}

/// Judges the very addresses that are then connected to, so that a name cannot change its answer in between.
pub struct Resolver {
    pub allow_private: bool,
    /// The user's own proxies.
    pub exempt: Vec<String>,
}

impl Resolve for Resolver {
    fn resolve(&self, name: Name) -> Resolving {
        let is_exempt = self.allow_private || self.exempt.iter().any(|proxy| proxy == name.as_str());
        Box::pin(async move {
            let addresses = look_up(name.as_str()).await?;
            if !is_exempt && addresses.iter().any(|address| is_private(address.ip())) {
                return Err(LookupError::Private.into());
            }
            Ok(Box::new(addresses.into_iter()) as Addrs)
        })
    }
}

pub async fn look_up(name: &str) -> Result<Vec<SocketAddr>, LookupError> {
    // The standard library gives the resolver's verdict only as text, which differs by system.
    const UNKNOWN: [&str; 5] =
        ["not known", "No address associated", "No such host", "does not resolve", "no usable address"];
    let classify = |error: std::io::Error| {
        if UNKNOWN.iter().any(|words| error.to_string().contains(words)) {
            LookupError::NoSuchHost
        } else {
            LookupError::Failed
        }
    };
    tokio::net::lookup_host((name, 0)).await.map(Iterator::collect).map_err(classify)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn private_addresses_are_told_in_every_spelling() {
        let private = [
            "127.0.0.1",
            "2130706433",
            "0x7f.1",
            "0.0.0.0",
            "10.1.2.3",
            "172.16.0.1",
            "192.168.1.1",
            "169.254.169.254",
            "100.64.0.1",
            "[::1]",
            "[::]",
            "[::ffff:10.0.0.1]",
            "[64:ff9b::a00:1]",
            "[2002:7f00:1::]",
            "[fd00::1]",
            "[fe80::1]",
            "localhost",
            "localhost.",
            "app.localhost",
            "intranet",
            "db.internal",
        ];
        let public = [
            "8.8.8.8",
            "172.32.0.1",
            "100.128.0.1",
            "[2606:4700::1]",
            "[::ffff:8.8.8.8]",
            "example.org",
            "localhost.example.org",
        ];
        for (hosts, expected) in [(&private[..], true), (&public[..], false)] {
            for host in hosts {
                assert_eq!(has_private_host(&Url::parse(&format!("http://{host}/")).unwrap()), expected, "{host}");
            }
        }
    }

    #[test]
    fn a_name_is_judged_by_what_it_resolves_to() {
        let resolve = |exempt: &[&str]| {
            let resolver =
                Resolver { allow_private: false, exempt: exempt.iter().map(|name| name.to_string()).collect() };
            crate::net::runtime()
                .unwrap()
                .block_on(resolver.resolve("localhost".parse().unwrap()))
                .map(drop)
                .map_err(|error| error.to_string())
        };
        assert_eq!(resolve(&[]), Err("Private".to_owned()));
        assert_eq!(resolve(&["localhost"]), Ok(()));
    }
}
