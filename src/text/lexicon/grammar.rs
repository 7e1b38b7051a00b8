//! Function words and abbreviations.

use super::WordList;

/// Words that say nothing of a sentence's subject. The Chinese entries are single characters.
pub static STOP_WORDS: WordList = WordList::new(
    "a, about, above, after, again, against, all, almost, also, although, am, among, an, and, another, any, are, \
     around, as, at, be, because, been, before, being, below, between, both, but, by, can, could, did, do, does, \
     doing, down, during, each, either, even, ever, every, few, for, from, further, had, has, have, having, he, her, \
     here, hers, him, his, how, however, i, if, in, into, is, it, its, itself, just, ll, many, may, me, might, more, \
     most, much, must, my, nearly, neither, no, nor, not, now, of, off, on, once, only, onto, or, other, our, ours, \
     out, over, own, per, re, roughly, s, said, same, say, says, shall, she, should, since, so, some, still, such, t, \
     than, that, the, their, theirs, them, then, there, these, they, this, those, though, through, thus, to, too, \
     under, until, up, upon, us, ve, very, via, was, we, well, were, what, when, where, whether, which, while, who, \
     whom, whose, why, will, with, within, would, yet, you, your",
    "的, 了, 是, 在, 和, 与, 與, 及, 或, 也, 都, 就, 而, 这, 這, 那, 其, 之, 把, 被, 着, 吗, 呢, 吧, 等, 并, 並, 但, 于, 於",
    "а, без, более, будет, бы, был, была, были, было, быть, в, во, вот, все, всего, всех, вы, где, да, даже, для, до, \
     его, ее, её, если, есть, еще, ещё, же, за, и, из, или, им, их, к, как, ко, когда, которая, которое, которые, \
     который, которых, кто, ли, между, может, мы, на, над, не, нет, ни, но, о, об, около, он, она, они, оно, от, по, \
     под, после, при, про, с, свой, со, так, также, такие, там, тем, то, того, только, том, у, уже, чем, через, что, \
     чтобы, эта, эти, этих, это, этого, этой, этом, этот, я",
);

/// Abbreviations that stand before a name or a number, and so never end a sentence.
pub static LEADING_ABBREVIATIONS: WordList = WordList::new(
    "adm, approx, ca, capt, cf, cmdr, col, dr, drs, e.g, eg, eq, eqs, fig, figs, fr, gen, gov, hon, i.e, ie, lt, maj, \
     messrs, mr, mrs, ms, mt, n°, nº, pp, pres, prof, rep, reps, rev, sen, sens, sgt, st, supt, v, viz, vol, vols, vs",
    "",
    "акад, англ, букв, гл, доц, им, кв, лат, напр, нем, оз, пер, пос, проф, просп, рис, св, см, ср, стр, т.е, т.к, \
     т.н, табл, тел, тов, ул, фр",
);

/// Abbreviations that may end a sentence: the word after them decides.
pub static TRAILING_ABBREVIATIONS: WordList = WordList::new(
    "al, apr, assn, aug, ave, blvd, bros, calif, co, corp, dec, dept, ed, eds, esq, est, etc, feb, fla, ft, inc, jan, \
     jr, jul, jun, ltd, mar, mass, nov, oct, ph.d, plc, rd, sep, sept, sp, spp, sr, univ, var",
    "",
    "вв, гг, дол, долл, др, коп, куб, млн, млрд, обл, пр, руб, трлн, тыс, чел, шт, экз",
);

/// Ordinary words that are abbreviations when a number follows: "No. 5".
pub static NUMBER_LABELS: WordList =
    WordList::new("art, ch, chap, ex, ext, max, min, no, nos, op, para, pt, ref, refs, sec, tab, tel", "", "ст, корп");

/// Capitalised, these begin a sentence rather than go on with a name: "in the U.S. How about you?"
pub static SENTENCE_OPENERS: WordList = WordList::new(
    "a, according, additionally, after, all, also, although, an, and, as, at, because, before, both, but, by, \
     despite, did, do, during, each, even, for, from, furthermore, he, her, here, his, how, however, i, if, in, \
     instead, it, its, let, many, meanwhile, moreover, most, my, no, now, on, one, other, others, our, she, since, so, \
     some, such, that, the, their, then, there, these, they, this, those, thus, to, today, we, what, when, where, \
     which, while, who, why, with, yet, you",
    "",
    "а, без, все, вы, для, за, если, его, их, из, как, когда, кроме, мы, на, не, но, однако, он, она, они, по, после, \
     при, так, также, тогда, эта, эти, это, этот, в, к, с, и, у",
);
