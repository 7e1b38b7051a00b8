use std::sync::Arc;
use std::time::Duration;

use crate::support::Project;
use crate::support::server::{Reply, Request, Server};

fn citing(urls: &[&str]) -> Project {
    Project::new(&[("draft.md", &urls.iter().map(|url| format!("See [the story]({url}).\n\n")).collect::<String>())])
}

/// One site for each kind of behaviour, behind the proxy.
fn web(request: &Request) -> Option<Reply> {
    let (site, path) = request.target.strip_prefix("http://")?.split_once(".example.org")?;
    let (story, home) = (
        Reply::article(""),
        Reply::page("The Pond Review", "<p>News and research about water, fish, feed and farming.</p>"),
    );
    let sorry = Reply::page(
        "Voi ei",
        &format!(
            "<p>Emme valitettavasti onnistuneet hakemaan osoitetta {path} tällä kertaa, yritä myöhemmin uudelleen.</p>"
        ),
    );
    let refresh = |to: &str| Reply::page("Wait", &format!("<meta http-equiv=refresh content='0;URL={to}'>"));
    Some(match (site, path) {
        ("parked", _) => Reply::page(
            "Myytävänä",
            "<p>Tämä verkkotunnus on nyt myytävänä, joten tee meille tarjous vielä tänään.</p>",
        ),
        ("wall", _) => Reply::page("Just a moment...", "<p>Enable JavaScript to continue.</p>"),
        ("shell", _) => Reply::of("text/html", "<div id=app></div><script src=a.js></script>"),
        ("login", "/login") => Reply::page("Sign in", "<form><input type=password></form>"),
        ("login", _) => Reply::redirect("/login"),
        ("busy", _) => Reply::status(429).with("retry-after", "86400"),
        ("silent", _) => Reply { delay: Duration::from_secs(5), ..story },
        (_, "/") => home,
        ("soft", _) => sorry,
        ("to-home", _) => Reply::redirect("/"),
        ("loop", _) => Reply::redirect(if path == "/a" { "/b" } else { "/a" }),
        ("refresh-loop", _) => refresh("/news/story"),
        ("ftp", _) => Reply::redirect("ftp://example.org/a"),
        ("inward", _) => Reply::redirect("http://127.0.0.1:4/"),
        ("soft-site", "/news/story") | ("moved" | "refresh", "/new") => story,
        ("soft-site", _) => sorry,
        (_, path) if !path.starts_with("/news/story") => Reply::status(404),
        ("about-404", _) => Reply::article("404 Not Found. This domain is for sale. Just a moment..."),
        ("moved", _) => Reply::redirect("/new"),
        ("refresh", _) => refresh("/new"),
        ("cookie", _) if !request.headers.contains("seen=1") => Reply::redirect(path).with("set-cookie", "seen=1"),
        ("flaky", _) if request.visit == 1 => Reply::status(503),
        ("drip", _) => Reply { drips: true, ..story },
        ("gone", _) => Reply::status(410),
        ("paper", _) => Reply::article("<meta name=citation_title content='Heron predation at coastal fish farms'>"),
        _ => story,
    })
}

fn served(mut project: Project) -> (Project, Server) {
    let server = Server::registries(Vec::new(), web);
    server.serve(&mut project);
    (project, server)
}

#[test]
fn each_kind_of_page_gets_its_verdict_and_only_real_text_is_cached() {
    let verdicts = [
        ("ok", &["plain", "about-404", "soft-site", "moved", "refresh", "cookie", "flaky", "drip"][..]),
        ("failed", &["gone", "soft", "parked", "to-home", "loop", "refresh-loop"]),
        ("unverified", &["wall", "shell", "login", "busy", "silent", "ftp", "inward"]),
    ];
    let cases: Vec<(&str, String)> = verdicts
        .iter()
        .flat_map(|(verdict, sites)| {
            sites.iter().map(|site| (*verdict, format!("http://{site}.example.org/news/story")))
        })
        .collect();
    let (project, server) = served(citing(&cases.iter().map(|(_, url)| url.as_str()).collect::<Vec<_>>()));
    let run = project.json("links --timeout 1.5 draft.md");
    for ((verdict, url), status) in cases.iter().zip(run.items("links", "status")) {
        assert_eq!(status, *verdict, "{url}");
    }
    assert_eq!(
        project.cache().iter().filter(|(path, _)| path.extension().unwrap() == "txt").count(),
        verdicts[0].1.len()
    );
    assert!(project.run("cache list").out.contains("http://drip.example.org/news/story (the download broke off)"));
    assert_eq!(server.requests("busy.").len(), 1);
    assert!(server.requests("plain.")[0].headers.contains("user-agent: factdesk/"));
}

#[test]
fn a_silent_host_is_given_up() {
    let urls: Vec<String> = (0..30).map(|n| format!("http://silent.example.org/{n}")).collect();
    let (project, server) = served(citing(&urls.iter().map(String::as_str).collect::<Vec<_>>()));
    assert_eq!(project.json("links --timeout 0.3 --per-host 2 draft.md").items("links", "status"), ["unverified"; 30]);
    assert!(server.requests("silent.").len() <= 4);
}

#[test]
fn a_server_that_will_not_say_blocks_only_if_the_config_wants_that() {
    let (project, _server) = served(citing(&["http://wall.example.org/a"]));
    let run = project.json("links draft.md");
    assert_eq!((run.code, run.rules()), (0, vec!["link-unverified".to_owned()]));
    project.write("factdesk.toml", "[links]\nunverified-blocks = true");
    assert_eq!(project.offline("links").code, 3);
}

#[test]
fn fragments_and_citation_tags_are_checked() {
    let story = "http://plain.example.org/news/story";
    let (project, server) =
        served(citing(&[&format!("{story}#results"), &format!("{story}#:~:text=dawn"), &format!("{story}#methods")]));
    assert_eq!(project.json("links draft.md").rules(), ["link-fragment-missing"]);
    assert_eq!(server.requests(story).len(), 1);
    for (title, rules) in [
        ("Heron predation at coastal fish farms", &[][..]),
        ("Liming schedules for brackish shrimp ponds", &["link-mismatch"]),
    ] {
        project.write("draft.md", format!("So.[^1]\n\n[^1]: Marsh, L. (2021). {title}. *Coastal Bird Studies*, 4. http://paper.example.org/news/story"));
        assert_eq!(project.json("links draft.md").rules(), rules);
    }
}

#[test]
fn private_addresses_need_a_flag() {
    let server = Server::start(|request| if request.target == "/a" { Reply::article("") } else { Reply::status(404) });
    let project =
        citing(&[&format!("{}/a", server.url), &format!("{}/a", server.url.replace("127.0.0.1", "localhost"))]);
    assert_eq!(project.json("links draft.md").rules(), ["link-unchecked"; 2]);
    assert!(server.requests("").is_empty());
    assert_eq!(project.run("links --allow-private draft.md").code, 0);
}

#[test]
fn credentials_reach_no_report_cache_or_server() {
    let (project, server) = served(citing(&[
        "http://ann:hunter2@plain.example.org/news/story",
        "http://ann:hunter2@gone.example.org/news/story",
    ]));
    for format in ["text", "json", "html", "sarif", "markdown"] {
        assert!(!project.run(&format!("check draft.md --format {format}")).out.contains("hunter2"), "{format}");
    }
    assert!(!format!("{:?}", project.cache()).contains("hunter2"));
    assert!(
        server
            .requests("")
            .iter()
            .all(|request| !request.headers.contains("authorization") && !request.target.contains("hunter2"))
    );
}

#[test]
fn with_no_network_the_run_is_incomplete_and_the_cache_is_left_alone() {
    let project = Project::sample();
    let (before, run) = (project.cache(), project.json("check fixtures/water-quality.md"));
    assert_eq!((run.code, project.cache()), (3, before));
    assert_eq!(run.rules(), ["link-unchecked", "doi-unverified", "link-unchecked", "doi-unverified"]);
}

#[test]
fn https_needs_a_certificate_from_a_trusted_authority() {
    let mut authority = rcgen::CertificateParams::default();
    authority.is_ca = rcgen::IsCa::Ca(rcgen::BasicConstraints::Unconstrained);
    authority.distinguished_name.push(rcgen::DnType::CommonName, "Test authority");
    let authority = rcgen::CertifiedIssuer::self_signed(authority, rcgen::KeyPair::generate().unwrap()).unwrap();
    let serve = |name: &str| {
        let key = rcgen::KeyPair::generate().unwrap();
        let certificate =
            rcgen::CertificateParams::new([name.to_owned()]).unwrap().signed_by(&key, &authority).unwrap();
        let key = rustls::pki_types::PrivateKeyDer::try_from(key.serialize_der()).unwrap();
        let config =
            rustls::ServerConfig::builder_with_provider(Arc::new(rustls::crypto::aws_lc_rs::default_provider()))
                .with_safe_default_protocol_versions()
                .unwrap()
                .with_no_client_auth()
                .with_single_cert(vec![certificate.der().clone()], key)
                .unwrap();
        Server::start_with(Some(Arc::new(config)), |request| {
            if request.target == "/a" { Reply::article("") } else { Reply::status(404) }
        })
    };
    let mut project = citing(&[&format!("{}/a", serve("127.0.0.1").url), &format!("{}/a", serve("example.org").url)]);
    project.write("authority.pem", authority.pem());
    project.set("SSL_CERT_FILE", "authority.pem");
    let run = project.json("links --allow-private draft.md");
    assert_eq!(run.items("links", "status"), ["ok", "unverified"]);
    assert!(run.finding("link-unverified")["message"].to_string().contains("certificate is not valid"));
}
