//! Cues that tell claims from signposts, opinion and advice.

use super::WordList;

/// A finding credited to research.
pub static RESEARCH: WordList = WordList::new(
    "study found, study finds, study showed, study shows, study reported, study suggests, study demonstrated, \
     studies found, studies show, studies showed, studies suggest, studies indicate, studies report, \
     studies demonstrate, studies have found, studies have shown, trial found, trial showed, trial reported, \
     trials found, trials show, trials showed, trials have shown, research shows, research showed, research suggests, \
     research found, research indicates, research has shown, research has found, researchers found, \
     researchers showed, researchers reported, researchers have found, researchers have shown, scientists found, \
     scientists have found, scientists have shown, experiment showed, experiments show, experiments showed, \
     meta-analysis found, meta-analysis showed, meta-analysis of, systematic review found, according to a study, \
     according to research, clinically proven",
    "研究表明, 研究发现, 研究显示, 研究指出, 研究证实, 研究證實, 研究顯示, 研究發現, 试验表明, 试验发现, 试验显示, 实验表明, 实验发现, \
     实验证明, 荟萃分析, 研究人员发现, 科学家发现",
    "исследование показало, исследования показывают, исследования показали, исследователи обнаружили, \
     ученые обнаружили, учёные обнаружили, ученые выяснили, учёные выяснили, эксперимент показал, \
     испытания показали, согласно исследованию",
);

/// A finding credited to anyone.
pub static ATTRIBUTIONS: WordList = WordList::new(
    "according to, found that, reported that, estimated that, estimates that, showed that, concluded that, \
     announced that, revealed that, said that, stated that, data show, data shows, survey found, report found, et al",
    "数据显示, 數據顯示, 报告显示, 报告指出, 调查显示, 调查发现, 统计显示, 据统计, 据报道, 据估计, 据悉, 结果表明, 结果显示, 宣布",
    "по данным, согласно, по оценк*, по словам, сообщил*, заявил*, опрос показал, установлено",
);

/// The text speaks of itself or to its reader.
pub static SIGNPOSTS: WordList = WordList::new(
    "this report, this article, this section, this post, this chapter, this guide, this essay, this document, \
     this tutorial, this analysis, this overview, this blog, next section, following section*, sections below, \
     table below, following table, figure below, let's, let us, let me, i'll, i will, i need, my search, my initial search, my research, we'll, we will, \
     here are, here is, here's, below are, below is, as follows, read on, stay tuned, thanks for reading, \
     for more information, for more details, shown in figure, see figure, see table, see section",
    "本文, 本报告, 本報告, 本节, 本章, 本研究将, 下文, 下面, 以下是, 以下为, 以下将, 以下内容, 如下, 接下来, 让我, 讓我, 我将, 我需要, 我们将, 我們將, \
     下表, 下图, 如图, 本教程, 本部分",
    "в этой статье, в данной статье, в этом разделе, в этом отчет*, в этой главе, давайте, рассмотрим, ниже приведен*, \
     ниже представлен*, мы расскажем, подробнее",
);

pub static ADVICE: WordList = WordList::new(
    "should, ought to, we recommend, is recommended, are recommended, is advisable, you can, you must, you need, \
     you may want, make sure, be sure, it is best, it's best, it is important to, it's important to, \
     it is essential to, it is crucial to, is worth",
    "建议, 建議, 应该, 應該, 应当, 應當, 应优先, 应加强, 应避免, 应考虑, 应关注, 应注意, 应建立, 需注意, 需关注, 需加强, 需谨慎, \
     需警惕, 亟需, 务必, 最好, 不妨, 请注意, 请参考, 可考虑, 可以考虑, 值得, 必须, 必須, 你可以, 您可以, 推荐",
    "следует, стоит, нужно, необходимо, рекоменду*, советуем, лучше всего, должн*, можете, попробуйте, убедитесь",
);

/// A sentence that opens with one of these tells the reader to do something.
pub static IMPERATIVES: WordList = WordList::new(
    "add, adopt, apply, ask, assess, avoid, begin, build, check, choose, combine, compare, consider, create, define, \
     develop, do, don't, enable, encourage, ensure, establish, evaluate, explore, find, focus on, follow, get, give, \
     identify, imagine, implement, include, integrate, invest, keep, learn, leverage, look, maintain, make, monitor, \
     pick, please, prefer, prioritize, prioritise, provide, put, remember, run, see, select, set, start, take, \
     think, treat, try, use, watch, write",
    "加强, 建立, 推动, 完善, 优化, 关注, 避免, 确保, 选择, 鼓励, 构建, 强化, 提升, 制定, 保持, 注意, 使用",
    "используйте, выберите, проверьте, помните, обратите, начните, представьте, избегайте",
);

pub static OPINIONS: WordList = WordList::new(
    "i think, i believe, i feel, i suspect, i hope, i'd, we think, we believe, we hope, in my opinion, in our view, \
     in my view, to my mind, arguably",
    "我认为, 我認為, 我觉得, 我们认为, 我們認為, 笔者, 我相信, 我们相信, 希望, 在我看来, 总之, 总的来说, 综上, 总体而言, 至关重要, 意义重大",
    "я думаю, я считаю, мы считаем, на мой взгляд, на наш взгляд, по-моему, надеемся, мне кажется",
);

pub static HEDGES: WordList = WordList::new(
    "may, might, could, perhaps, possibly, probably, likely, potentially, would, if",
    "可能, 或许, 也许, 或許, 有望, 或将, 如果, 若, 假如, 未来, 将会, 似乎, 可以, 有助于",
    "возможно, вероятно, может, могут, наверное, если, бы, кажется",
);

/// Words of praise and weight, which no reader can check.
pub static EVALUATIONS: WordList = WordList::new(
    "important, crucial, essential, vital, key, great, interesting, fascinating, exciting, amazing, powerful, \
     valuable, promising, complex, challenging, challenges, opportunities, various, significant, best, beautiful",
    "重要, 关键, 關鍵, 巨大, 复杂, 挑战, 机遇, 精彩, 有趣, 深远, 广阔, 潜力, 核心, 独特, 优秀",
    "важн*, ключев*, интересн*, замечательн*, сложн*, прекрасн*, перспективн*, огромн*, лучш*",
);

/// Verbs of events and of measurable change.
pub static EVENTS: WordList = WordList::new(
    "was, were, founded, launched, released, published, invented, discovered, developed, introduced, acquired, \
     approved, signed, won, died, born, built, became, began, rose, fell, grew, increased, decreased, declined, \
     caused, causes, contains, consists, located, largest, highest, lowest, oldest, first",
    "成立, 发布, 發布, 推出, 发表, 發表, 发明, 發明, 发现, 發現, 提出, 开发, 開發, 收购, 批准, 签署, 获得, 獲得, 建成, 出生, 位于, \
     位於, 增长, 增長, 下降, 上升, 降低, 减少, 減少, 增加, 达到, 達到, 导致, 導致, 含有, 最大的, 最高的, 首次, 首个, 已, 曾, 采用, \
     採用, 实现了, 實現了, 占比, 出台, 规定, 属于, 拥有, 擁有, 引起, 造成, 引入, 举办, 舉辦, 创立, 創立, 使用了, 取得, 成为, 成為",
    "был, была, было, были, основан*, запустил*, выпустил*, опубликова*, изобрел*, открыл*, разработа*, предложил*, \
     приобрел*, подписал*, вырос*, снизил*, увеличил*, сократил*, упал*, составил*, составляет, вызывает, приводит, \
     содержит, расположен*, крупнейш*, впервые, является",
);

/// Verbs that define a thing or say how it works. English leaves these to the model.
pub static DEFINITIONS: WordList = WordList::new(
    "",
    "是一种, 是一種, 是一个, 是一個, 是指, 称为, 稱為, 包括, 包含, 组成, 組成, 构成, 分为, 分為, 用于, 用於, 用来, 用來, 利用, 通过, \
     通過, 透過, 基于, 基於, 具有, 具备, 使得, 允许, 允許, 取决于, 来自, 來自, 支持",
    "представляет собой, называ*, состоит, состоят, включа*, использу*, позволя*, основыва*, зависит, относится, обладает",
);

/// A sentence that opens with one of these goes on about the last one's subject.
pub static CONTINUATIONS: WordList = WordList::new(
    "they, their, it, its, he, his, she, her, this, these, that, those, such, both, the same, the study, the trial, \
     the authors, the researchers, the team, the report, the survey, the paper, the results, the findings, \
     the analysis, the review, the data, the latter, the former, of these, of those, of them, among them, among these, \
     in that, in this, in the same, there, by the end",
    "该, 該, 其, 这, 這, 此, 他, 她, 它, 上述, 同一, 研究还, 研究人员, 作者, 报告还, 结果, 后者, 前者",
    "они, он, она, оно, их, его, ее, её, это, эта, этот, эти, авторы, исследование, исследователи, там же, при этом, из них",
);

/// These open a sentence without changing its subject.
pub static CONNECTIVES: WordList = WordList::new(
    "however, but, yet, and, also, moreover, furthermore, additionally, in addition, in fact, notably, still, overall",
    "此外, 同时, 而且, 但是, 但, 然而, 而",
    "однако, но, кроме того, также",
);

/// So common in any subject that sharing them says little.
pub static COMMON_WORDS: WordList = WordList::new(
    "use, make, help, include, provide, need, take, give, get, go, work, lead, show, find, know, see, come, become, \
     allow, ensure, consider, involve, require, create, develop, increase, improve, reduce, change, result, base, \
     follow, support, offer, play, affect, cause, set, keep, like, new, good, high, low, large, small, long, \
     different, important, various, specific, general, certain, common, main, major, first, second, one, two, three, \
     time, year, day, people, way, part, number, example, type, level, process, system, information, factor, case, \
     area, form, role, term, order, often, usually, additionally, several, possible, significant, effective, \
     available, according, world, study, research, individual, potential, impact",
    "我们, 可以, 进行, 一个, 一些, 以及, 通过, 需要, 没有, 因为, 所以, 如果, 可能, 主要, 重要, 问题, 方面, 情况, 发展, 工作, 时间, 不同, \
     包括, 使用, 提供, 相关, 根据, 具有, 中国, 一般, 影响, 提高, 同时, 成为, 一定, 国家, 自己, 已经, 什么, 为了",
    "год, время, человек, работа, новый, большой, первый, являться, случай, часть, система, результат",
);

/// The built-in refusal list: padding.
pub static PADDING: WordList = WordList::new(
    "it's important to note, it is important to note, it's worth noting, it is worth noting, it should be noted, \
     it's worth mentioning, it is worth mentioning, needless to say, it goes without saying, at the end of the day, \
     in today's fast-paced, in today's world, in today's digital, ever-evolving, delve into, delves into, \
     a testament to, game-changer, unlock the power",
    "值得注意的是, 值得一提的是, 众所周知, 不言而喻, 毋庸置疑, 在当今社会, 随着时代的发展",
    "важно отметить, стоит отметить, следует отметить, не секрет, в современном мире, как известно",
);

/// The built-in refusal list: authority with no name. These count only in a sentence that cites nothing.
pub static NAMELESS_AUTHORITY: WordList = WordList::new(
    "studies show, studies suggest, studies have shown, research shows, research suggests, research has shown, \
     experts say, experts agree, experts believe, scientists say, scientists agree, many believe, some say, \
     it is widely known, it is widely believed, critics say",
    "研究表明, 研究显示, 专家表示, 专家认为, 有人认为, 业内人士, 普遍认为",
    "исследования показывают, эксперты считают, ученые доказали, учёные доказали, многие считают",
);
