//! A loopback server that can misbehave, and that stands in for the registries and, as a proxy, for example.org.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde_json::{Value, json};

use super::{Project, REPOSITORY};

#[derive(Clone)]
pub struct Request {
    /// Percent-decoded. A request to the proxy has the whole URL here.
    pub target: String,
    /// In lower case.
    pub headers: String,
    pub body: String,
    /// 1 for the first request for this target.
    pub visit: usize,
}

#[derive(Clone, Default)]
pub struct Reply {
    pub status: u16,
    pub headers: Vec<(&'static str, String)>,
    pub body: Vec<u8>,
    pub delay: Duration,
    /// After the body, a space now and then for as long as the client listens.
    pub drips: bool,
}

impl Reply {
    pub fn status(status: u16) -> Self {
        Self { status, ..Self::default() }
    }

    pub fn of(kind: &str, body: impl Into<Vec<u8>>) -> Self {
        Self { body: body.into(), ..Self::status(200) }.with("content-type", kind)
    }

    pub fn page(title: &str, content: &str) -> Self {
        Self::of("text/html", format!("<title>{title}</title><nav>Home</nav><h1>{title}</h1>{content}"))
    }

    pub fn article(lead: &str) -> Self {
        let weeks: String =
            (1..20).map(|week| format!("<p>In week {week} the trial ponds were sampled at dawn.</p>")).collect();
        Self::page("Nitrogen in ponds", &format!("<p>{lead}</p><h2 id=\"results\">Results</h2>{weeks}"))
    }

    pub fn json(value: &Value) -> Self {
        Self::of("application/json", value.to_string())
    }

    pub fn redirect(location: &str) -> Self {
        Self::status(302).with("location", location)
    }

    pub fn with(mut self, name: &'static str, value: &str) -> Self {
        self.headers.push((name, value.to_owned()));
        self
    }
}

pub struct Server {
    pub url: String,
    log: Arc<Mutex<Vec<Request>>>,
}

/// Nothing listens on a port under 1024 unless root starts it, and this one is assigned to no service.
pub fn closed_port() -> &'static str {
    "http://127.0.0.1:4"
}

impl Server {
    pub fn start(answer: impl Fn(&Request) -> Reply + Send + Sync + 'static) -> Self {
        Self::start_with(None, answer)
    }

    pub fn start_with(
        tls: Option<Arc<rustls::ServerConfig>>,
        answer: impl Fn(&Request) -> Reply + Send + Sync + 'static,
    ) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("{}://{}", if tls.is_some() { "https" } else { "http" }, listener.local_addr().unwrap());
        let (server, answer) = (Self { url, log: Arc::default() }, Arc::new(answer));
        let log = server.log.clone();
        std::thread::spawn(move || {
            for socket in listener.incoming().flatten() {
                let (tls, answer, log) = (tls.clone(), answer.clone(), log.clone());
                std::thread::spawn(move || match tls {
                    Some(tls) => converse(
                        rustls::StreamOwned::new(rustls::ServerConnection::new(tls).unwrap(), socket),
                        &*answer,
                        &log,
                    ),
                    None => converse(socket, &*answer, &log),
                });
            }
        });
        server
    }

    /// The registries with these works, and `web` for everything else.
    pub fn registries(works: Vec<Value>, web: impl Fn(&Request) -> Option<Reply> + Send + Sync + 'static) -> Self {
        Self::start(move |request| web(request).unwrap_or_else(|| registry(&works, &request.target)))
    }

    /// The sample desk's web.
    pub fn sample() -> Self {
        let read = |name: &str| std::fs::read(format!("{REPOSITORY}/fixtures/web/{name}")).unwrap();
        Self::registries(serde_json::from_slice(&read("works.json")).unwrap(), move |request| {
            match request.target.as_str() {
                "http://fisheries.example.org/guidance" => Some(Reply::of("text/html", read("guidance.html"))),
                "http://news.example.org/power-cut" => Some(Reply::of("text/html", read("news.html"))),
                "http://forum.example.org/biofilters" => Some(Reply::of("text/html", read("forum.html"))),
                target => target
                    .strip_prefix("http://journals.example.org/")
                    .map(|name| Reply::of("application/xml", read(name))),
            }
        })
    }

    /// Makes this the project's registries and its proxy for plain HTTP.
    pub fn serve(&self, project: &mut Project) {
        for name in ["crossref", "doi", "datacite", "wayback", "arxiv"] {
            project.set(&format!("FACTDESK_{}_URL", name.to_uppercase()), &format!("{}/{name}", self.url));
        }
        project.set("HTTP_PROXY", &self.url);
    }

    pub fn requests(&self, holding: &str) -> Vec<Request> {
        self.log.lock().unwrap().iter().filter(|request| request.target.contains(holding)).cloned().collect()
    }
}

fn converse(stream: impl Read + Write, answer: &impl Fn(&Request) -> Reply, log: &Mutex<Vec<Request>>) -> Option<()> {
    let mut stream = BufReader::new(stream);
    let head: Vec<String> = stream.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let target =
        percent_encoding::percent_decode_str(head.first()?.split(' ').nth(1)?).decode_utf8_lossy().into_owned();
    let headers = head[1..].join("\n").to_lowercase();
    let mut body =
        vec![0; headers.lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok()).unwrap_or(0)];
    stream.read_exact(&mut body).ok()?;
    let request = {
        let mut log = log.lock().unwrap();
        let visit = 1 + log.iter().filter(|earlier| earlier.target == target).count();
        log.push(Request { target, headers, body: String::from_utf8(body).ok()?, visit });
        log.last()?.clone()
    };
    let (reply, stream) = (answer(&request), stream.get_mut());
    std::thread::sleep(reply.delay);
    let length = (!reply.drips).then(|| ("content-length", reply.body.len().to_string()));
    let fields: String =
        reply.headers.iter().chain(&length).map(|(name, value)| format!("{name}: {value}\r\n")).collect();
    stream
        .write_all(
            &[format!("HTTP/1.1 {} \r\nconnection: close\r\n{fields}\r\n", reply.status).as_bytes(), &reply.body]
                .concat(),
        )
        .ok()?;
    for _ in 0..if reply.drips { 300 } else { 0 } {
        std::thread::sleep(Duration::from_millis(100));
        stream.write_all(b" ").ok()?;
    }
    stream.flush().ok()
}

fn registry(works: &[Value], target: &str) -> Reply {
    let find = |doi: &str| works.iter().find(|work| work["DOI"] == doi);
    let limited = |reply: Reply| {
        reply.with("x-rate-limit-limit", "100").with("x-rate-limit-interval", "1s").with("x-concurrency-limit", "3")
    };
    if let Some(query) = target.strip_prefix("/crossref/works?") {
        let asked: Vec<&str> = query.split(['&', ',', '=']).filter_map(|part| part.strip_prefix("doi:")).collect();
        // Like the real search, this always finds something.
        let items: Vec<&Value> = if asked.is_empty() {
            works.iter().take(5).collect()
        } else {
            asked.into_iter().filter_map(find).collect()
        };
        limited(Reply::json(&json!({"message": {"items": items}})))
    } else if let Some(doi) = target.strip_prefix("/crossref/works/") {
        limited(find(doi).map_or(Reply::status(404), |work| Reply::json(&json!({"message": work}))))
    } else if let Some(doi) = target.strip_prefix("/doi/api/handles/") {
        Reply {
            status: if find(doi).is_some() { 200 } else { 404 },
            ..Reply::json(&json!({"responseCode": if find(doi).is_some() { 1 } else { 100 }}))
        }
    } else {
        Reply::status(404)
    }
}
