//! The checkers on generated drafts and sources of two sizes, in English and Chinese.

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use factdesk::Checker;

const CHECKERS: [Checker; 3] = [Checker::Quotes, Checker::Numbers, Checker::Coverage];

/// A cited draft, and a source ten times as long that holds its sentences.
fn desk(sentences: usize, is_chinese: bool) -> (String, String) {
    let mut random = fastrand::Rng::with_seed(1);
    let (mut draft, mut source) = (String::new(), String::new());
    for n in 0..sentences * 10 {
        let letters = if is_chinese { '\u{5000}'..='\u{5400}' } else { 'a'..='z' };
        let mut word = || (0..if is_chinese { 2 } else { 6 }).map(|_| random.char(letters.clone())).collect::<String>();
        let words: Vec<String> = (0..8).map(|_| word()).collect();
        let (words, figure) = (words.join(if is_chinese { "" } else { " " }), random.u32(10..100_000));
        let sentence = if is_chinese {
            format!("他说：“{words}”，产量为{figure}吨。")
        } else {
            format!("Tan said, “{words}”, after a harvest of {figure} tonnes. ")
        };
        source += &sentence;
        if n % 10 == 0 {
            draft += &format!("{sentence}[^s]\n\n");
        }
    }
    (draft + "[^s]: [Source](source.txt)\n", source)
}

fn checkers(criterion: &mut Criterion) {
    for (language, is_chinese) in [("english", false), ("chinese", true)] {
        let mut group = criterion.benchmark_group(language);
        for sentences in [50, 500] {
            let (draft, source) = desk(sentences, is_chinese);
            group.throughput(Throughput::Bytes((draft.len() + source.len()) as u64));
            for checker in CHECKERS {
                group.bench_function(BenchmarkId::new(format!("{checker:?}"), sentences), |bencher| {
                    bencher.iter(|| factdesk::check(&draft, &[("source.txt", &source)], &[checker]).unwrap());
                });
            }
        }
        group.finish();
    }
}

criterion_group!(benches, checkers);
criterion_main!(benches);
