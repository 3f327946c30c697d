//! The pattern learners on words of a known pattern, each run a whole `gi learn`.

use gi_benchmarks::{Result, gi, header, measure, random};
use rand::Rng;
use serde_json::Value;

struct Work {
    learner: &'static str,
    /// Over 0 and 1, with the variables x, y and z.
    pattern: String,
    words: usize,
    /// The least and the greatest length of a variable's value.
    values: [usize; 2],
}

fn word(length: usize, random: &mut impl Rng) -> String {
    (0..length).map(|_| if random.random() { '1' } else { '0' }).collect()
}

fn works(random: &mut impl Rng) -> Vec<Work> {
    let work = |learner, pattern: &str, words, values| Work {
        learner,
        pattern: pattern.to_owned(),
        words,
        values,
    };
    let long = [60, 50, 30].map(|length| word(length, random)).join("x");
    vec![
        work("pattern(1)", "0x01x1", 10_000, [98, 98]),
        work("pattern(1)", "0x01x1", 10_000, [50, 146]),
        work("pattern(1)", &long, 10_000, [30, 30]),
        work("pattern(1)", &format!("{}xx", "0".repeat(100)), 10_000, [40, 60]),
        work("pattern(1)", "x", 10_000, [200, 200]),
        work("pattern(1)", "0x01x1", 100, [50_000, 50_000]),
        work("pattern(2)", "10xy1x0y", 10_000, [1, 20]),
        work("pattern(2)", "10xy1x0y", 10_000, [49, 49]),
        work("pattern(3)", "x0yz1xzy", 1000, [4, 8]),
        work("lange-wiehagen", "x0yz1xzy", 1_000_000, [1, 5]),
    ]
}

fn main() -> Result<()> {
    let (mut random, folder) = (random()?, tempfile::tempdir()?);
    let file = folder.path().join("words.txt");
    header(&["learner", "target", "words", "mean length", "length found", "CPU s", "MB"]);
    for Work { learner, pattern, words, values: [least, most] } in works(&mut random) {
        let mut text = String::new();
        for _ in 0..words {
            let mut instance = pattern.clone();
            for variable in ['x', 'y', 'z'] {
                instance = instance
                    .replace(variable, &word(random.random_range(least..=most), &mut random));
            }
            text += &(instance + "\n");
        }
        std::fs::write(&file, &text)?;
        let shown = if pattern.len() > 12 {
            format!("{} terms", pattern.len())
        } else {
            format!("`{pattern}`")
        };
        print!("| `{learner}` | {shown} | {words} | {} | ", text.len() / words - 1);
        let Ok(run) = measure(gi()?.args(["learn", "--json", learner]).arg(&file)) else {
            println!("refused | | |");
            continue;
        };
        let report: Value = serde_json::from_str(&run.output)?;
        let first_line = report["pattern"].as_str().and_then(|text| text.lines().next());
        let length = first_line.ok_or("no pattern was printed")?.split_whitespace().count() - 1;
        println!("{length} | {:.2} | {:.0} |", run.cpu, run.megabytes);
    }
    Ok(())
}
