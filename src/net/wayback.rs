//! Archived copies of dead pages.

use super::client::DOCUMENTS;
use super::{Net, probe};
use crate::draft::SourceId;
use crate::evidence::source::Origin;

/// The address of the nearest capture. The archive's availability API often misses captures that this redirect finds.
pub async fn find(net: &Net<'_>, page: &str) -> Option<String> {
    let archive = &net.client.services.wayback;
    let url = archive.at(&format!("web/{page}"));
    let host = net.client.hosts.of(&url);
    // The archive's limits are strict, and its copy is only a courtesy: after one refusal we stop asking.
    if host.refusals.get() > 0 {
        return None;
    }
    net.client.archive_pace.wait().await;
    let response =
        net.client.get_once(&url, DOCUMENTS, Some(archive)).await.ok().filter(|response| response.status != 429);
    host.refusals.set(usize::from(response.is_none()));
    Some(response?.redirect()?.ok()?.into())
}

pub async fn keep_text(net: &Net<'_>, page: &str, copy: &str) -> Option<()> {
    let archive = &net.client.services.wayback;
    let (time, original) = copy.split_once("/web/")?.1.split_once('/')?;
    // `id_` asks for the page as it was, without the archive's toolbar.
    let reply = probe::fetch(net, &archive.at(&format!("web/{time}id_/{original}")), Some(archive))
        .await
        .ok()
        .filter(|reply| reply.fault().is_none())?;
    let (body, from) = (reply.body?, copy.to_owned());
    net.store(SourceId::Url(page.to_owned()), move |slot| {
        if slot.has_text() { Ok(()) } else { slot.put_text(&body, Origin::Archived, &from) }
    })
    .await;
    Some(())
}
