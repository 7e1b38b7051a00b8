//! Words that attribute a quotation, mark one as an example, or negate one.

use super::WordList;

pub static SPEECH: WordList = WordList::new(
    "said, say, says, saying, wrote, write, writes, writing, told, tell, tells, telling, stated, states, stating, \
     statement, according to, noted, notes, noting, argued, argues, arguing, claimed, claims, claiming, explained, \
     explains, added, adds, adding, warned, warns, warning that, declared, declares, declaring, concluded, concludes, \
     remarked, replied, recalled, recalls, insisted, insists, admitted, admits, announced, testified, tweeted, \
     commented, observed, observes, put it, puts it, words of, quoted, reported, continued, asked, acknowledged, \
     emphasized, emphasised, stressed, asserted, asserts, vowed, described, describes, describing, called it, \
     calling it, calls it, called him, called her, called them",
    "说, 說, 表示, 指出, 写道, 寫道, 坦言, 认为, 認為, 强调, 強調, 声称, 宣称, 告诉, 回忆, 直言, 坦承, 说道, 曾言, 称：, 称，, 声明",
    "сказал*, говорит, говорят, говорил*, заявил*, заявляет, пишет, пишут, писал*, написал*, отметил*, отмечает, \
     подчеркнул*, по словам, считает, добавил*, рассказал*, утверждает, пояснил*, говорится",
);

/// What follows one of these in quotation marks is a term, a title or an example.
pub static MENTIONS: WordList = WordList::new(
    "such as, for example, for instance, e.g., like, so-called, known as, term, terms, phrase, word, words, titled, \
     entitled, named, dubbed, labelled, labeled, prompt, query, example, examples, type, select, click, imagine, \
     might say, could say, can say, instead of, rather than",
    "例如, 比如, 如, 所谓, 所谓的, 称为, 稱為, 称之为, 名为, 题为, 即, 所说的, 也就是说, 换句话说, 来说, 说明, 小说, 学说",
    "например, так называем*, под названием, термин*",
);

pub static NEGATIONS: WordList = WordList::new(
    "not, no, never, neither, nor, none, nobody, nothing, cannot, without, hardly, scarcely, non, isn't, aren't, \
     wasn't, weren't, don't, doesn't, didn't, won't, wouldn't, can't, couldn't, shouldn't, hasn't, haven't, hadn't, n't",
    "不, 没, 沒, 未, 并非, 绝非, 无法, 無法, 从未",
    "не, нет, ни, никогда, без, нельзя",
);

/// These hold a negation's word and negate nothing that follows.
pub static FALSE_NEGATIONS: WordList = WordList::new(
    "not only, not just, not least, no doubt, nothing but, nothing short, no less, if not, or not, no one doubts",
    "不仅, 不僅, 不但, 不断, 不斷, 不同, 不少, 不过, 不得不, 未来, 不久, 不错, 不管, 不论",
    "не только, тем не менее",
);

/// With one of these the draft keeps a negation in its own words.
pub static DENIALS: WordList = WordList::new(
    "deny, denies, denied, denying, reject*, refus*, dismiss*, rule out, ruled out, rules out, fail*, lack*, \
     unlikely, unable, against, doubt*, disput*, avoid*",
    "否认, 拒绝, 否定, 反对",
    "отрица*, отверг*, отказ*",
);

/// A negation does not reach across one of these.
pub static CLAUSE_OPENERS: WordList = WordList::new(
    "and, but, because, so, while, although, though, yet, until, unless, when, which, who, whereas",
    "但, 而, 因为, 所以, 并且",
    "и, но, а, потому, хотя, когда, котор*",
);

/// A negation reaches across one of these to the words that a quote begins with.
pub static NEGATION_CARRIERS: WordList = WordList::new(
    "a, an, the, be, been, any, very, really, entirely, always, yet, longer",
    "是, 会, 有, 能, 太, 再",
    "был, была, было, будет, очень, всегда",
);
