//! The defects that a drill plants. Each goes only where the sound draft's own item is `ok`.

use fastrand::Rng;

use crate::config::Checker;
use crate::draft::{BlockKind, Citation, Draft, ReferenceKind, Sentence};
use crate::gate::drill::Kind;
use crate::report::{DraftReport, Item, Route, Status};
use crate::text::lang::is_han;
use crate::text::{Lang, Span, fold};

#[derive(PartialEq)]
pub struct Defect {
    pub edits: Vec<(Span, String)>,
    /// Where in the sound draft a finding must appear. It holds the first edit.
    pub place: Span,
}

pub struct Planter<'a> {
    pub draft: &'a Draft,
    pub report: &'a DraftReport,
    pub rng: &'a mut Rng,
}

impl<'a> Planter<'a> {
    /// `None` if the place that chance picked does not suit.
    pub fn plant(&mut self, kind: Kind) -> Option<Defect> {
        match kind {
            Kind::ChangedQuoteWord => self.change_quote(),
            Kind::ChangedFigure => self.change_figure(),
            Kind::InventedStatistic => self.invent_statistic(),
            Kind::RemovedCitation => self.remove_citation(),
            Kind::SwappedDois => self.swap_dois(),
            Kind::SwappedSource => self.swap_source(),
        }
    }

    fn sound(&mut self, checker: Checker) -> Option<&'a Item> {
        let items: Vec<&Item> =
            self.report.checks.get(&checker)?.items.iter().filter(|item| item.status == Status::Ok).collect();
        self.rng.choice(items)
    }

    fn cited_sentence(&mut self) -> Option<(&'a Sentence, &'a [Citation])> {
        let item = self.sound(Checker::Coverage).filter(|item| item.route == Some(Route::Citation))?;
        let sentence = self.draft.sentences.iter().find(|sentence| sentence.span == item.span.bytes())?;
        Some((sentence, &self.draft.citations[sentence.citations.clone()]))
    }

    fn change_quote(&mut self) -> Option<Defect> {
        let place = self.sound(Checker::Quotes)?.span.bytes();
        let words = fold::words(place.of(&self.draft.text));
        let (span, word) = self
            .rng
            .choice(&words)
            .filter(|(_, word)| words.len() >= 4 && (word.len() > 3 || word.starts_with(is_han)))?;
        let others = match Lang::of(word) {
            Lang::En => ["always", "nearly", "every", "serious", "remained"],
            Lang::Zh => ["全", "均", "略", "仍", "最"],
            Lang::Ru => ["всегда", "почти", "каждый", "серьёзно", "снова"],
        };
        let other = self.rng.choice(others).filter(|other| other != word)?;
        Some(Defect { edits: vec![(span.shifted(place.start), other.to_owned())], place })
    }

    /// Changes the leading digit, which no rounding can explain.
    fn change_figure(&mut self) -> Option<Defect> {
        let item = self.sound(Checker::Numbers)?;
        let (place, written) = (item.span.bytes(), item.span.bytes().of(&self.draft.text));
        let is_year = item.unit.is_none()
            && written.len() == 4
            && written.starts_with(['1', '2'])
            && written.bytes().all(|byte| byte.is_ascii_digit());
        let at = if is_year { 3 } else { written.find(|c| ('1'..='9').contains(&c))? };
        let digit = (written.as_bytes()[at] - b'0' + self.rng.u8(1..7)) % 9 + 1;
        Some(Defect { edits: vec![(Span::new(at, at + 1).shifted(place.start), digit.to_string())], place })
    }

    fn invent_statistic(&mut self) -> Option<Defect> {
        let (sentence, _) = self
            .cited_sentence()
            .filter(|(sentence, _)| self.draft.blocks[sentence.block].kind == BlockKind::Paragraph)?;
        let share = self.rng.u8(11..97);
        let invented = match self.draft.lang {
            Lang::En => format!(" In a recent survey, {share}% of operators reported the same problem."),
            Lang::Zh => format!("最近一项调查中，{share}%的从业者遇到过同样的问题。"),
            Lang::Ru => format!(" По данным недавнего опроса, {share}% операторов сообщили о той же проблеме."),
        };
        let place = Span::new(sentence.span.end, sentence.span.end);
        Some(Defect { edits: vec![(place, invented)], place })
    }

    /// Takes out all of a paragraph's citations, since one that is left may rightly cover the rest.
    fn remove_citation(&mut self) -> Option<Defect> {
        let (sentence, _) =
            self.cited_sentence().filter(|(sentence, _)| !self.draft.sentence_text(sentence).ends_with([':', '：']))?;
        let block = &self.draft.blocks[sentence.block];
        let citations = block
            .sentences
            .clone()
            .flat_map(|sentence| &self.draft.citations[self.draft.sentences[sentence].citations.clone()]);
        let words = |citation: &Citation| {
            citation
                .reference
                .map(|reference| &self.draft.references[reference])
                .filter(|reference| reference.kind == ReferenceKind::Inline)
                .map(|link| link.description.clone())
        };
        Some(Defect {
            edits: citations.map(|citation| (citation.span, words(citation).unwrap_or_default())).collect(),
            place: block.span,
        })
    }

    fn swap_dois(&mut self) -> Option<Defect> {
        let mut described =
            || self.sound(Checker::Doi).filter(|item| !item.evidence.is_empty() && item.source.is_none());
        let (first, second) = (described()?, described()?);
        let is_listed = |item: &Item| {
            self.draft
                .references
                .iter()
                .any(|reference| reference.kind == ReferenceKind::Entry && reference.span.contains(item.span.bytes()))
        };
        let (a, b) = (first.span.bytes(), second.span.bytes());
        let edits = vec![(a, b.of(&self.draft.text).to_owned()), (b, a.of(&self.draft.text).to_owned())];
        (first.doi != second.doi && is_listed(first) && is_listed(second)).then_some(Defect { edits, place: a })
    }

    fn swap_source(&mut self) -> Option<Defect> {
        let ((sentence, [own]), (other, [theirs])) = (self.cited_sentence()?, self.cited_sentence()?) else {
            return None;
        };
        let is_marker = |citation: &Citation| {
            !citation.label.is_empty() && citation.span.of(&self.draft.text).starts_with(['[', '【'])
        };
        let differs = self.draft.cited_by(sentence).iter().all(|source| !self.draft.cited_by(other).contains(source));
        (differs && is_marker(own) && is_marker(theirs)).then(|| Defect {
            edits: vec![(own.span, theirs.span.of(&self.draft.text).to_owned())],
            place: sentence.span,
        })
    }
}
