//! `gi auto` with its default settings on FLaRe and MLRegTest. The test sets take part in no choice.

use std::path::{Path, PathBuf};
use std::process::Command;

use gi_benchmarks::{Result, data_folder, gi, header, measure};
use serde_json::Value;

fn sorted_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files =
        folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    files.sort();
    Ok(files)
}

fn report(command: &mut Command) -> Result<(Value, f64)> {
    let run = measure(command.arg("--json"))?;
    Ok((serde_json::from_str(&run.output)?, run.cpu))
}

/// Searches on the `training` arguments, prints a row, and returns the mean accuracy over `tests`.
fn row(name: &str, training: &[PathBuf], tests: &[Vec<PathBuf>]) -> Result<f64> {
    let model = tempfile::NamedTempFile::new()?;
    let (found, cpu) = report(gi()?.arg("auto").args(training).arg("-o").arg(model.path()))?;
    let mut accuracy = 0.0;
    for test in tests {
        let (measured, _) = report(gi()?.arg("eval").arg(model.path()).args(test))?;
        accuracy += measured["accuracy"].as_f64().ok_or("no accuracy")? / tests.len() as f64;
    }
    let pipeline = found["pipeline"].as_str().ok_or("no pipeline")?.replace('|', "\\|");
    println!("| {name} | `{pipeline}` | {accuracy:.4} | {cpu:.1} s |");
    Ok(accuracy)
}

fn table(name: &str, rows: impl Iterator<Item = Result<f64>>) -> Result<()> {
    header(&[name, "pipeline found", "accuracy", "CPU time"]);
    let accuracies = rows.collect::<Result<Vec<_>>>()?;
    println!("| mean | | {:.4} | |\n", accuracies.iter().sum::<f64>() / accuracies.len() as f64);
    Ok(())
}

fn main() -> Result<()> {
    let data = data_folder()?;
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let flare = sorted_files(&data.join("flare"))?.into_iter().map(|folder| {
        let labelled = |words: &str, labels: &str| {
            vec![folder.join(words), "--labels".into(), folder.join(labels)]
        };
        row(
            &name(&folder),
            &labelled("train.tok", "train.labels"),
            &[labelled("test.tok.gz", "test.labels")],
        )
    });
    table("FLaRe", flare)?;

    let folder = data.join("mlregtest");
    let languages = sorted_files(&folder)?
        .into_iter()
        .filter_map(|path| Some(name(&path).strip_suffix("_Train.txt")?.to_owned()));
    let rows = languages.map(|language| {
        let part = |part: &str| folder.join(format!("{language}_{part}.txt"));
        row(
            &language,
            &["Train", "Dev"].map(part),
            &["TestSR", "TestSA", "TestLR", "TestLA"].map(|test| vec![part(test)]),
        )
    });
    table("MLRegTest", rows)
}
