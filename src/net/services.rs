//! The addresses of outside services. They come only from the environment, which a pull request cannot change.

use anyhow::{Context, Result, ensure};
use url::Url;

pub struct Services {
    pub crossref: Service,
    pub doi: Service,
    pub datacite: Service,
    pub wayback: Service,
    pub arxiv: Service,
    pub mailto: Option<String>,
}

pub struct Service(pub Url);

pub fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().map(|value| value.trim().to_owned()).filter(|value| !value.is_empty())
}

impl Services {
    pub fn from_environment() -> Result<Self> {
        let service = |name: &str, default: &str| Service::parse(name, variable(name).as_deref().unwrap_or(default));
        let mailto = variable("FACTDESK_MAILTO");
        ensure!(
            mailto
                .as_ref()
                .is_none_or(|address| address.contains('@') && address.bytes().all(|byte| byte.is_ascii_graphic())),
            "FACTDESK_MAILTO is not an e-mail address"
        );
        Ok(Self {
            crossref: service("FACTDESK_CROSSREF_URL", "https://api.crossref.org")?,
            doi: service("FACTDESK_DOI_URL", "https://doi.org")?,
            datacite: service("FACTDESK_DATACITE_URL", "https://api.datacite.org")?,
            wayback: service("FACTDESK_WAYBACK_URL", "https://web.archive.org")?,
            arxiv: service("FACTDESK_ARXIV_URL", "https://arxiv.org")?,
            mailto,
        })
    }
}

impl Service {
    pub fn parse(name: &str, address: &str) -> Result<Service> {
        crate::text::urls::parse(address).map(Service).with_context(|| format!("{name} is not an http or https URL"))
    }

    /// The address of a path that is already encoded.
    pub fn at(&self, path: &str) -> Url {
        Url::parse(&format!("{}/{path}", self.0.as_str().trim_end_matches('/'))).unwrap_or_else(|_| self.0.clone())
    }
}
