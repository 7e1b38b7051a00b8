//! Number words, and the words around a number that change what it says.

use super::WordList;

/// Each line: a value, and its spellings.
pub const CARDINALS: &str = "\
    0 zero nil ноль нуля
    1 one один одна одно одного одной одном одну одним
    1.5 полтора полторы полутора
    2 two два две двух двум двумя двое
    3 three три трех трёх трем трём тремя трое
    4 four четыре четырех четырёх четырем четырьмя четверо
    5 five пять пяти пятью пятеро
    6 six шесть шести шестью
    7 seven семь семи
    8 eight восемь восьми
    9 nine девять девяти
    10 ten десять десяти десятью
    11 eleven одиннадцать одиннадцати
    12 twelve двенадцать двенадцати
    13 thirteen тринадцать тринадцати
    14 fourteen четырнадцать четырнадцати
    15 fifteen пятнадцать пятнадцати
    16 sixteen шестнадцать шестнадцати
    17 seventeen семнадцать семнадцати
    18 eighteen восемнадцать восемнадцати
    19 nineteen девятнадцать девятнадцати
    20 twenty двадцать двадцати
    30 thirty тридцать тридцати
    40 forty сорок сорока
    50 fifty пятьдесят пятидесяти
    60 sixty шестьдесят шестидесяти
    70 seventy семьдесят семидесяти
    80 eighty восемьдесят восьмидесяти
    90 ninety девяносто девяноста
    100 сто ста
    200 двести двухсот
    300 триста трехсот трёхсот
    400 четыреста четырехсот четырёхсот
    500 пятьсот пятисот
    600 шестьсот шестисот
    700 семьсот семисот
    800 восемьсот восьмисот
    900 девятьсот девятисот";

pub const SCALES: &str = "\
    12 dozen dozens
    100 hundred
    1e3 thousand тыс тысяча тысячи тысяч тысячу тысячам тысячами
    1e5 lakh lakhs
    1e6 million millions mln mn mil млн миллион миллиона миллионов миллионам
    1e7 crore crores
    1e9 billion billions bln bn млрд миллиард миллиарда миллиардов
    1e12 trillion trillions tln tn trn трлн триллион триллиона триллионов";

/// Ordinals, which after a cardinal are denominators: "two thirds".
pub const ORDINALS: &str = "\
    1 first первый первое первом
    2 second второй второе втором
    3 third thirds третий третье третьем
    4 fourth fourths четвертый четвёртый четвертое четвертых
    5 fifth fifths пятый пятое пятая пятых
    6 sixth sixths
    7 seventh
    8 eighth eighths
    9 ninth
    10 tenth tenths десятая десятых
    11 eleventh
    12 twelfth
    13 thirteenth
    14 fourteenth
    15 fifteenth
    16 sixteenth
    17 seventeenth
    18 eighteenth
    19 nineteenth
    20 twentieth
    30 thirtieth
    40 fortieth
    50 fiftieth
    100 hundredth";

/// Words that are always denominators.
pub const PARTS: &str = "\
    2 half halves halved половина половины половину половине половиной
    3 треть трети
    4 quarter quarters четверть четверти";

pub const MULTIPLES: &str = "\
    2 twice double doubled doubles doubling twofold вдвое дважды удвоился удвоилась удвоилось
    3 thrice triple tripled triples tripling trebled threefold втрое трижды утроился утроилась утроилось
    4 quadruple quadrupled fourfold вчетверо
    5 fivefold
    6 sixfold
    10 tenfold";

/// Words that imply a count, which a source may use where a draft writes the number.
pub const IMPLIED: &str = "\
    1 single once
    2 both pair couple duo twin twins brace оба обе обоих
    3 trio triplets
    4 quartet";

pub const MONTHS: &str = "\
    1 january jan январь января январе
    2 february feb февраль февраля феврале
    3 march mar март марта марте
    4 april apr апрель апреля апреле
    5 may май мая мае
    6 june jun июнь июня июне
    7 july jul июль июля июле
    8 august aug август августа августе
    9 september sep sept сентябрь сентября сентябре
    10 october oct октябрь октября октябре
    11 november nov ноябрь ноября ноябре
    12 december dec декабрь декабря декабре";

pub static AT_LEAST: WordList = WordList::new(
    "over, more than, above, at least, exceeding, exceeds, exceeded, exceed, greater than, higher than, in excess of, \
     upwards of, upward of, no less than, no fewer than, not less than, minimum of, beyond, topped, surpassed, \
     surpassing, longer than, older than, >, ≥",
    "超过, 超過, 超, 逾, 至少, 高于, 大于, 多于, 突破, 不少于, 不低于, 超过了, 突破了",
    "более, больше, свыше, выше, не менее, более чем, более чем на, более чем в, минимум, превысил*",
);

pub static AT_MOST: WordList = WordList::new(
    "under, less than, fewer than, below, at most, lower than, no more than, not more than, up to, within, \
     maximum of, younger than, <, ≤",
    "不到, 不足, 低于, 小于, 少于, 不超过, 最多, 至多",
    "менее, меньше, ниже, не более, менее чем, максимум",
);

pub static NEARLY: WordList =
    WordList::new("nearly, almost, just under, just shy of, approaching", "近, 将近, 接近", "почти");

pub static ABOUT: WordList = WordList::new(
    "about, around, approximately, approx., roughly, some, circa, an estimated, estimated at, close to, near, ~, ≈",
    "约, 約, 大约, 约为, 约合, 约有, 约占, 大概, 约达",
    "около, примерно, порядка, приблизительно",
);

pub static OR_MORE: WordList =
    WordList::new("+, or more, plus, -plus, or older, and over, and older, or higher", "多, 余, 以上", "и более");

pub static OR_SO: WordList = WordList::new("or so", "左右, 上下", "");

/// A number after one of these names something.
pub static LABELS: WordList = WordList::new(
    "figure, figures, fig., figs., table, tables, section, sections, chapter, chapters, step, steps, part, appendix, \
     page, pages, p., pp., equation, eq., passage, passages, paragraph, item, option, example, question, version, v., \
     phase, stage, tier, level, type, grade, class, category, group, scenario, method, strategy, rule, article, \
     article no., source, ref., note, tip, lesson, point, case, model, layer, track, pillar, module, scope, episode, \
     season, volume, vol., issue, §, #, no., №, iso, ieee, rfc, iec, industry, web, s&p, fortune, ftse, nikkei, \
     formula, day, week, route, highway, interstate, channel, apollo, windows, python, title",
    "图, 圖, 表, 步骤, 附录, 阶段, 方案, 案例, 版本, 公式, 例, 问题, 情景, 策略, 工业, 沪深, 标普, 中证",
    "рис., рисунок, рисунке, табл., таблица, таблице, раздел*, глав*, шаг*, пункт*, этап*, верси*, стр., приложени*",
);

/// An ordinal before one of these numbers a part of a text, or of the year.
pub static NUMBERED_PARTS: WordList = WordList::new(
    "quarter, half, step, section, chapter, part, edition, party, hand",
    "章, 节, 節, 部分, 步, 条, 款, 页, 阶段, 季度, 方, 类, 种, 层, 版, 卷, 期, 点",
    "квартал*, глав*, этап*",
);

/// What a draft counts of itself: "three reasons", "a summary in 80 words".
pub static OWN_PARTS: WordList = WordList::new(
    "reasons, ways, steps, tips, things, key points, main points, parts, sections, chapters, questions, lessons, takeaways, factors, \
     categories, types, kinds, approaches, options, examples, areas, aspects, dimensions, themes, principles, stages, \
     phases, strategies, methods, scenarios, pillars, layers, levels, components, elements, recommendations, words, \
     passages, paragraphs, sentences, topics, perspectives, trends, findings, criteria, directions, tracks, pieces, catches, caveats, drawbacks, advantages, limitations, challenges, domains",
    "方面, 部分, 原因, 步骤, 阶段, 维度, 层面, 层次, 大类, 类, 种, 点, 问题, 特点, 特征, 趋势, 建议, 方向, 因素, 要素, 层, 步, 角度",
    "причин*, способ*, шаг*, этап*, част*, раздел*, вопрос*, вид*, тип*, пример*, фактор*",
);

/// Set phrases that hold a number and state none.
pub static IDIOMS: WordList = WordList::new(
    "21st century, 21st-century, 24/7, 20/20, 9/11, 360-degree, 360°, 80/20, catch-22, two cents, cloud nine, zero-sum, net zero, net-zero, \
     zero-shot, zero trust, zero-trust, ground zero, zero-day, zero tolerance, zero-knowledge, zero-emission*, \
     think twice, one or two, two or three, two-way, two-sided, three-dimensional, two-dimensional, second half, \
     first half, half-time, half-life, half time, half-brother, half-sister, the other half, these two, those two, \
     the two, all three, the three, these three, two-factor, 1:1, six sigma, big four, seven seas, 401(k), 7x24",
    "21世纪, 万一, 千万不, 千万别, 千万要, 十分, 百姓, 百货, 百科, 百度, 四周, 十四五, 十三五, 十五五, 十二五, 二十大, 十九大, 十八大, 三星, 万科, \
     万能, 万物, 千年, 百年, 三中全会, 双十一, 双11, 618, 985, 211, 十字, 千家万户, 成千上万, 五四, 三五, 七七, 八九, 三十而立, 千万级",
    "сто раз, на все сто",
);

/// The draft's own date follows one of these.
pub static DATELINES: WordList = WordList::new(
    "published, updated, last updated, posted, date, dated, written, report date, last modified, revised, copyright, ©",
    "日期, 发布时间, 更新时间, 更新于, 发布于, 报告日期",
    "опубликовано, обновлено, дата",
);

/// After one of these, a number in words counts the draft's own subjects.
pub static SURVEYING: WordList = WordList::new(
    "describes, discusses, covers, compares, mentions, presents, introduces, examines, the other",
    "",
    "описывает, рассматривает, сравнивает",
);

/// A year after one of these is the period that the draft covers.
pub static OWN_SCOPE: WordList = WordList::new(
    "this report covers, this report examines, this report analyzes, this report reviews, this report focuses, \
     this report synthesizes, this report summarizes, this report provides, this report presents, this article covers, \
     this review covers, i'll research, i will research",
    "本报告重点关注, 本报告系统梳理, 本报告聚焦, 本报告旨在, 本文聚焦, 本文梳理",
    "в этой статье рассмотр*, обзор охватывает",
);
