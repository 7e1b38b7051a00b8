//! Whether a reference describes a work. The reference is not parsed: the record's fields are sought in it, and what
//! they leave unexplained is weighed.

use unicode_normalization::char::is_combining_mark;

use super::work::Work;
use crate::text::lexicon::citations::ENTRY_WORDS;
use crate::text::lexicon::grammar::STOP_WORDS;
use crate::text::{Lang, Span, fold};

#[derive(Clone, Debug, PartialEq)]
pub enum Comparison {
    /// The same work, with any small slips. It is `certain` if enough agrees to tell it from every other.
    Same {
        slips: Vec<String>,
        certain: bool,
    },
    Different(String),
    /// One side says too little.
    NothingToCompare(&'static str),
}

struct Word {
    span: Span,
    folded: String,
    /// A field of the record accounts for it.
    explained: bool,
}

struct Entry<'a> {
    text: &'a str,
    words: Vec<Word>,
}

/// How much of a record's title a reference has.
#[derive(Clone, Copy, Default)]
struct TitleMatch {
    found: usize,
    /// Words of the title that the reference lacks, or has others for.
    differing: usize,
    at: (usize, usize),
}

fn words_of(text: &str) -> Vec<(Span, String)> {
    let unaccented = |word: String| match word.is_ascii() {
        true => word,
        false => {
            word.replace('ß', "ss").replace('ø', "o").replace('ł', "l").replace('ı', "i").replace(is_combining_mark, "")
        }
    };
    fold::words(text).into_iter().map(|(span, word)| (span, unaccented(word))).collect()
}

fn folded(text: &str) -> Vec<String> {
    words_of(text).into_iter().map(|(_, word)| word).collect()
}

/// Equal but for a typing slip or a British spelling.
fn is_alike(a: &str, b: &str) -> bool {
    a == b
        || a.len().min(b.len()) >= 5
            && a.len().abs_diff(b.len()) <= 1
            && a.as_bytes()[0] == b.as_bytes()[0]
            && strsim::osa_distance(a, b) <= 1
}

fn is_content(word: &str) -> bool {
    !STOP_WORDS.has(word) && (word.len() > 1 || word.starts_with(|c: char| c.is_ascii_digit()))
}

pub fn compare(description: &str, work: &Work) -> Comparison {
    let text = &description[..description.floor_char_boundary(3000)];
    let mut entry = Entry {
        text,
        words: words_of(text).into_iter().map(|(span, folded)| Word { span, folded, explained: false }).collect(),
    };
    if work.titles.is_empty() && work.authors.is_empty() {
        return Comparison::NothingToCompare("the record has no title or authors to compare");
    }
    let title = work
        .titles
        .iter()
        .map(|title| entry.seek_title(title))
        .max_by_key(|title| (title.differing == 0, title.found))
        .unwrap_or_default();
    let has_title = title.found > 0
        && (title.differing == 0
            || title.found >= 3 && title.found >= 2 * title.differing
            || title.found >= 6 && title.found > title.differing);
    if has_title {
        entry.explain(title.at.0..title.at.1);
    }
    if let Some(subtitle) = work
        .subtitle
        .as_ref()
        .map(|subtitle| entry.seek_title(subtitle))
        .filter(|subtitle| subtitle.found > 2 * subtitle.differing)
    {
        entry.explain(subtitle.at.0..subtitle.at.1);
    }
    let named: Vec<bool> = work.authors.iter().map(|author| entry.seek_name(author)).collect();
    let has_author = named.contains(&true);
    let has_venue = work.venues.iter().fold(false, |found, venue| entry.seek_venue(venue) | found);
    let first_page = work.pages.as_deref().and_then(|pages| pages.split(['-', '–', ',']).next());
    let year_gap = entry.year_gap(work, first_page);
    let has_volume = work.volume.as_deref().map(|volume| entry.seek_number(volume));
    let has_page = first_page.map(|page| entry.seek_number(page));
    if let Some(issue) = &work.issue {
        entry.seek_number(issue);
    }
    let gives_place = entry
        .words
        .iter()
        .filter(|word| !word.explained && word.folded.ends_with(|c: char| c.is_ascii_digit()))
        .count()
        > 0;
    let is_in_place = has_page == Some(true) && has_volume != Some(false);
    let is_elsewhere = gives_place && has_page == Some(false);
    let other_title = entry.longest_unexplained();
    let is_translated = work.titles.iter().all(|title| Lang::of(title) != Lang::of(text));
    let different = |how: &str| Comparison::Different(how.to_owned());

    let mut slips = Vec::new();
    if has_title {
        // Two papers do not begin on one page of one volume, so there a longer title in the record is the registry's own.
        let is_pinned = is_in_place && has_volume == Some(true) && has_author && has_venue && other_title == 0;
        if title.differing >= 2
            && (has_author || year_gap.is_some())
            && !(is_pinned
                && entry.words[title.at.0..title.at.1].iter().filter(|word| is_content(&word.folded)).count()
                    <= title.found)
        {
            return different("its title differs in several words");
        }
        let is_extended = entry.title_runs_on(title.at);
        if title.differing > 0 && is_extended && !is_in_place {
            return different("its title differs in several words");
        }
        if (title.differing > 0 || is_extended || title.found < 4)
            && is_elsewhere
            && (has_volume != Some(true) || is_extended || title.differing > 0)
        {
            return different("it has a similar title, in another volume or on other pages");
        }
        if !has_author && !work.authors.is_empty() && entry.names_people(title.at.0, work) {
            return different("it has other authors");
        }
        slips.extend((title.differing > 0).then(|| "the title differs slightly".to_owned()));
    } else if other_title >= 4 && !is_translated && !work.titles.is_empty() {
        // A page's own title, or a paraphrase, shares the record's main words and claims no authors or year.
        if year_gap.is_none() && !has_author && entry.shares_subject(work) {
            return Comparison::NothingToCompare("the reference only paraphrases the title");
        }
        return different("it has another title");
    } else if year_gap.is_none() && !has_author && !has_venue {
        return Comparison::NothingToCompare("the reference describes nothing to compare");
    } else if !has_author && !work.authors.is_empty() && !is_translated && entry.names_people(entry.words.len(), work) {
        return different("it has other authors");
    } else if (is_elsewhere || gives_place && has_volume == Some(false) && year_gap.is_some_and(|gap| gap > 0))
        && !is_translated
    {
        return different("it is in another volume or on other pages");
    }
    match year_gap {
        Some(gap @ 3..) if !(work.doi.starts_with("10.48550/") && has_title && has_author && gap < 5) => {
            return different(&format!("its year is {}", work.years[0]));
        }
        Some(1..) => slips.push(format!("the year is {}", work.years[0])),
        _ => {}
    }
    if is_elsewhere && has_volume.is_some() {
        slips.push(format!("the pages are {}", work.pages.as_deref().unwrap_or("")));
    } else if gives_place && has_volume == Some(false) && has_page == Some(true) {
        slips.push(format!("the volume is {}", work.volume.as_deref().unwrap_or("")));
    }
    let is_named = has_title && title.differing == 0 && title.found >= 3 && !entry.title_runs_on(title.at);
    let certain = named.first() == Some(&true)
        && year_gap.is_some_and(|gap| gap <= 1)
        && (is_named && !is_elsewhere || is_in_place && has_venue && has_volume == Some(true));
    Comparison::Same { slips, certain }
}

impl Entry<'_> {
    fn explain(&mut self, words: std::ops::Range<usize>) {
        self.words[words].iter_mut().for_each(|word| word.explained = true);
    }

    /// Where these words stand together, however they are spaced or hyphenated.
    fn seek_run(&self, wanted: &[String]) -> Option<(usize, usize)> {
        let letters = wanted.concat();
        (0..self.words.len()).filter(|_| !letters.is_empty()).find_map(|start| {
            let mut rest = letters.as_str();
            let taken = self.words[start..]
                .iter()
                .take_while(|word| {
                    rest.strip_prefix(word.folded.as_str())
                        .filter(|_| !word.explained)
                        .map(|shorter| rest = shorter)
                        .is_some()
                })
                .count();
            rest.is_empty().then_some((start, start + taken))
        })
    }

    fn seek_title(&self, title: &str) -> TitleMatch {
        let whole = folded(title);
        // Styles drop a subtitle, and registries keep a footnote's mark.
        let main = title
            .split_once([':', '?', '—'])
            .or_else(|| title.split_once(". "))
            .map(|(main, _)| folded(main))
            .filter(|main| main.len() >= 3);
        let unmarked = folded(title.trim_end_matches(|c: char| !c.is_alphabetic()));
        let exact =
            |words: &[String]| self.seek_run(words).map(|at| TitleMatch { found: words.len(), differing: 0, at });
        exact(&whole).or_else(|| exact(&unmarked)).unwrap_or_else(|| {
            let aligned = self.align(&whole);
            main.and_then(|main| exact(&main))
                .filter(|main| aligned.differing > 1 && !self.title_runs_on(main.at))
                .unwrap_or(aligned)
        })
    }

    /// The stretch of the reference that is the fewest word edits from the title.
    fn align(&self, title: &[String]) -> TitleMatch {
        let title: Vec<&String> = title.iter().filter(|word| is_content(word)).take(80).collect();
        let own: Vec<usize> = (0..self.words.len()).filter(|&at| is_content(&self.words[at].folded)).collect();
        let start = |at: usize| TitleMatch { at: (at, at), ..TitleMatch::default() };
        let mut rows = vec![own.iter().copied().chain([self.words.len()]).map(start).collect::<Vec<_>>()];
        for (index, word) in title.iter().enumerate() {
            let above = &rows[index];
            let edited = |from: TitleMatch| TitleMatch { differing: from.differing + 1, ..from };
            let mut row = vec![edited(above[0])];
            for (column, &at) in own.iter().enumerate() {
                let written = &self.words[at].folded;
                let matched = |from: TitleMatch| TitleMatch { found: from.found + 1, at: (from.at.0, at + 1), ..from };
                let is_joined = |first: &str, second: &str, whole: &str| whole.strip_prefix(first) == Some(second);
                let options = [
                    Some(edited(above[column + 1])),
                    Some(edited(row[column])),
                    Some(if is_alike(word, written) { matched(above[column]) } else { edited(above[column]) }),
                    (column > 0 && is_joined(&self.words[own[column - 1]].folded, written, word))
                        .then(|| matched(above[column - 1])),
                    (at > 0 && is_joined(&self.words[at - 1].folded, written, word)).then(|| matched(above[column])),
                    (index > 0 && is_joined(title[index - 1], word, written)).then(|| matched(rows[index - 1][column])),
                ];
                row.extend(
                    options
                        .into_iter()
                        .flatten()
                        .min_by_key(|option| (option.differing, std::cmp::Reverse(option.found))),
                );
            }
            rows.push(row);
        }
        rows.pop()
            .into_iter()
            .flatten()
            .min_by_key(|option| (option.differing, std::cmp::Reverse(option.found)))
            .unwrap_or_default()
    }

    fn gap_before(&self, at: usize) -> &str {
        self.text.get(self.words[at - 1].span.end..self.words[at].span.start).unwrap_or("")
    }

    /// Whether the reference's title has more words than the stretch matched, on either side.
    fn title_runs_on(&self, (start, end): (usize, usize)) -> bool {
        let joins = |at: &usize| matches!(self.gap_before(*at).trim(), "" | ":" | "-" | "–" | "—");
        let is_more = |word: &Word| !word.explained && word.folded.chars().all(char::is_alphabetic);
        let after = (end.max(1)..self.words.len()).take_while(joins).take_while(|&at| is_more(&self.words[at])).count();
        let before = (1..=start.min(self.words.len().saturating_sub(1)))
            .rev()
            .take_while(joins)
            .take_while(|&at| is_more(&self.words[at - 1]) && self.words[at - 1].folded.len() > 1)
            .count();
        after >= 2 || before >= 2
    }

    fn seek_name(&mut self, author: &str) -> bool {
        let name = folded(author);
        let longest = name.iter().filter(|_| name.len() <= 3).max_by_key(|part| part.len());
        let transliterated = |word: &str| word.replace("ue", "u").replace("oe", "o").replace("ae", "a");
        let alone = || {
            self.words.iter().position(|word| {
                !word.explained
                    && longest.is_some_and(|part| {
                        part.len() > 3 && (is_alike(part, &word.folded) || **part == transliterated(&word.folded))
                    })
            })
        };
        self.seek_run(&name)
            .or_else(|| alone().map(|at| (at, at + 1)))
            .map(|(start, end)| self.explain(start..end))
            .is_some()
    }

    /// A journal's name, in full or with its words cut short.
    fn seek_venue(&mut self, venue: &str) -> bool {
        let name: Vec<String> = folded(venue).into_iter().filter(|word| !STOP_WORDS.has(word)).collect();
        let abbreviates = |short: &str, full: &str| {
            full.starts_with(short)
                || short.len() > 2
                    && full.starts_with(&short[..short.ceil_char_boundary(3)])
                    && short.len() < full.len()
        };
        let stretch = |start: usize| {
            let (mut parts, mut end, mut count) = (name.iter(), start, 0);
            for (at, word) in self
                .words
                .iter()
                .enumerate()
                .skip(start)
                .filter(|(at, word)| *at == start || !STOP_WORDS.has(&word.folded))
            {
                if word.explained || !parts.by_ref().take(2).any(|part| abbreviates(&word.folded, part)) {
                    break;
                }
                (end, count) = (at + 1, count + 1);
            }
            (count, start, end)
        };
        let best = (0..self.words.len()).map(stretch).max().filter(|&(count, start, _)| {
            count * 2 >= name.len().max(1) && (count > 1 || self.words[start].folded.len() > 2)
        });
        best.map(|(_, start, end)| self.explain(start..end)).is_some()
    }

    fn seek_number(&mut self, number: &str) -> bool {
        let digits = |word: &str| word.trim_matches(|c: char| !c.is_ascii_digit()).trim_start_matches('0').to_owned();
        let wanted = folded(number);
        let Some(wanted) = wanted.iter().find(|word| word.contains(|c: char| c.is_ascii_digit())).or(wanted.first())
        else {
            return false;
        };
        let is_it = |word: &Word| {
            word.folded == *wanted || !digits(wanted).is_empty() && digits(&word.folded) == digits(wanted)
        };
        let found = self.words.iter().position(|word| !word.explained && is_it(word));
        found.map(|at| self.explain(at..at + 1)).is_some()
            || self.words.iter().any(|word| is_it(word) && word.folded.len() == 4)
    }

    /// How far the reference's nearest year is from the record's. A volume or a page is no year.
    fn year_gap(&mut self, work: &Work, first_page: Option<&str>) -> Option<u32> {
        let is_locator = |at: usize| {
            let word = self.words[at].folded.as_str();
            let is_last_page = at > 0 && matches!(self.gap_before(at), "-" | "–" | "--");
            is_last_page || [work.volume.as_deref(), first_page].contains(&Some(word))
        };
        let is_access_date = |at: usize| {
            self.words[at.saturating_sub(4)..at]
                .iter()
                .any(|word| matches!(word.folded.as_str(), "accessed" | "retrieved" | "cited"))
        };
        let year = |at: usize| {
            let digits = self.words[at].folded.trim_end_matches(|c: char| c.is_ascii_lowercase());
            let year =
                digits.parse::<i32>().ok().filter(|year| (1500..2100).contains(year) && !self.words[at].explained)?;
            let gap = work.years.iter().map(|known| known.abs_diff(year)).min()?;
            (gap == 0 || !is_locator(at) && !is_access_date(at)).then_some((gap, at))
        };
        let mut years: Vec<(u32, usize)> = (0..self.words.len()).filter_map(year).collect();
        // Some journals number their volumes by the year, so beside another year this one is the volume.
        let volume = years.iter().position(|&(_, at)| work.volume.as_ref() == Some(&self.words[at].folded));
        if let Some(volume) = volume.filter(|_| years.len() > 1) {
            years.remove(volume);
        }
        let (gap, at) = years.into_iter().min()?;
        self.explain(at..at + 1);
        Some(gap)
    }

    /// The most content words in one phrase that the record does not account for: the length of another title.
    fn longest_unexplained(&self) -> usize {
        let (mut longest, mut run) = (0, 0);
        for (at, word) in self.words.iter().enumerate() {
            let gap = if at == 0 { "" } else { self.gap_before(at) };
            let is_lower = word.span.of(self.text).starts_with(char::is_lowercase);
            if gap.contains(['.', ';', '(', '“', '"', '，', '．'])
                || gap.contains(',') && !is_lower
                || word.explained
                || word.folded == "and" && run <= 3 && self.words[..at].iter().rev().take(3).any(|word| word.explained)
            {
                run = 0;
            }
            let counts = !word.explained
                && is_content(&word.folded)
                && word.folded.len() > 2
                && !word.folded.starts_with(|c: char| c.is_ascii_digit())
                && !ENTRY_WORDS.has(&word.folded);
            // Two Chinese characters weigh as one word.
            run += if !counts {
                0
            } else if word.folded.starts_with(crate::text::lang::is_han) {
                at % 2
            } else {
                1
            };
            longest = longest.max(run);
        }
        longest
    }

    /// Whether people are named in the first `before` words: by initials, by "et al.", or just before the year.
    fn names_people(&self, before: usize, work: &Work) -> bool {
        let opening = &self.words[..before.min(12)];
        let written = |word: &Word| word.span.of(self.text);
        let is_name = |word: &Word| {
            !word.explained
                && word.folded.len() > 1
                && written(word).starts_with(char::is_uppercase)
                && !ENTRY_WORDS.has(&word.folded)
        };
        let is_initials =
            |word: &Word| word.folded.chars().count() <= 2 && written(word).chars().all(char::is_uppercase);
        let is_year = |word: &Word| word.folded.len() == 4 && word.folded.parse::<u32>().is_ok();
        let is_group_work = work.authors.iter().all(|author| author.split(' ').count() > 3);
        let is_full_name = || {
            (2..40).contains(&before)
                && before < self.words.len()
                && opening.iter().take(2).all(is_name)
                && self.gap_before(before).contains(['.', ','])
        };
        !is_group_work
            && opening.iter().any(is_name)
            && (opening.iter().any(|word| is_initials(word) || word.folded == "al")
                || opening.iter().take(4).any(is_year)
                || is_full_name())
    }

    fn shares_subject(&self, work: &Work) -> bool {
        let stems = |text: &str| crate::text::terms::terms(text).into_iter().map(|term| term.key).collect::<Vec<_>>();
        let (own, known) =
            (stems(self.text), stems(&format!("{} {}", work.titles.join(" "), work.subtitle.as_deref().unwrap_or(""))));
        own.iter().filter(|key| known.contains(key)).count() * 3 >= own.len().min(known.len()).max(4)
    }
}
