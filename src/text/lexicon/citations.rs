//! Words by which reference lists and their entries are known.

use super::WordList;

/// A heading or lone line that ends with one of these may introduce a reference list.
pub static REFERENCE_HEADINGS: WordList = WordList::new(
    "references, reference, reference list, sources, source, source list, sources cited, sources consulted, \
     bibliography, works cited, literature cited, literature, citations, endnotes, footnotes, notes, links, \
     further reading",
    "参考文献, 參考文獻, 参考资料, 參考資料, 参考, 參考, 来源, 來源, 文献, 文獻, 引用, 信息源, 资料, 链接, 注释, 註釋, 出处, \
     来源列表, 文献列表, 书目",
    "источники, источник, источников, литература, литературы, ссылки, библиография, примечания, сноски",
);

/// Words that open a line which only says where a table or paragraph came from.
pub static SOURCE_LINES: WordList = WordList::new(
    "source, sources, data source, data sources, reference, references, see, see also, adapted from, data from, via",
    "来源, 來源, 数据来源, 资料来源, 資料來源, 信息来源, 参考, 参见, 详见, 出处, 引用, 证据",
    "источник, источники, см",
);

pub static CAPTIONS: WordList = WordList::new("table, note, notes", "表, 注", "таблица, табл, примечание");

/// Signs of a bibliographic entry, given a year as well.
pub static IMPRINTS: WordList = WordList::new(
    "et al, press, publishing, publishers, journal, proceedings, proc, vol, pp, ed, eds, edition, isbn, thesis, \
     dissertation, working paper, technical report, preprint, conference",
    "[j], [m], [c], [d], [r], [s], [n], [p], [z], /ol], 出版社, 学报, 期刊, 《",
    "изд, издательство, вестник, журнал, и др, //, м.:, спб",
);

/// A note that begins so cites what the note before it did.
pub static IBID: WordList = WordList::new("ibid, ibidem", "同上", "там же");

/// What joins and follows authors' names.
pub static AUTHOR_JOINS: WordList =
    WordList::new("et al, et al., and, &, and colleagues", "等, 等人, 和, 与, 、", "и др, и др., и соавт., и");

/// What may stand before a citation inside its brackets.
pub static LEAD_INS: WordList = WordList::new(
    "see, see also, also, e.g., cf., source, sources, via, ref, refs",
    "参见, 见, 详见, 来源, 参考",
    "см., источник",
);

/// Capitalised words that come before a year in brackets and name no author.
pub static NOT_AUTHORS: WordList = WordList::new(
    "january, february, march, april, may, june, july, august, september, october, november, december, jan, feb, mar, \
     apr, jun, jul, aug, sep, sept, oct, nov, dec, spring, summer, autumn, fall, winter, since, in, as, from, by, \
     until, before, after, early, late, mid, updated, est, founded, established, published, launched, released, fy",
    "截至, 预计",
    "в, с, до",
);

/// A raised number after one of these is a power.
pub static POWER_BASES: WordList =
    WordList::new("m, km, cm, mm, nm, dm, µm, μm, ft, mi, yd, kg, ha, mol, sec, min, chi, mc", "", "м, км, см, мм, дм");

/// Square brackets after one of these hold mathematics.
pub static INTERVALS: WordList = WordList::new(
    "range, interval, array, vector, shape, list, ci, =, ∈, range of, range is",
    "区间, 范围, 数组, 向量, 区间为, 范围为, 范围是",
    "интервал*, диапазон*, отрез*",
);

/// Words of a reference that are part of no title or name.
pub static ENTRY_WORDS: WordList = WordList::new(
    "doi, vol, volume, issue, pages, suppl, supplement, edition, eds, editors, available, retrieved, accessed, \
     online, internet, epub, ahead, print, press, pmid, pmcid, pmc, pubmed, isbn, issn, arxiv, preprint, article, \
     proceedings, proc, conference, international, journal, publishers, publishing, pdf, html, source, link, paper, \
     january, february, march, april, june, july, august, september, october, november, december",
    "",
    "том, вып",
);
