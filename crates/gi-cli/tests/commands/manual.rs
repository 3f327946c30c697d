//! The manual says what the product does. With `GI_UPDATE_DOCS=1` these tests rewrite it.

use std::path::Path;

use crate::{Shell, repository};

fn compare(page: &Path, actual: &str) {
    if std::env::var_os("GI_UPDATE_DOCS").is_some() {
        return std::fs::write(page, actual).unwrap();
    }
    let written = std::fs::read_to_string(page).unwrap();
    let difference =
        written.lines().zip(actual.lines()).find(|(written, actual)| written != actual);
    assert!(
        written == actual,
        "{} is out of date at {difference:?}; set GI_UPDATE_DOCS=1",
        page.display()
    );
}

/// `text` with what each `$ command` of its console blocks prints now, and with the file that a
/// `<!-- file -->` comment names in the block after it.
fn refreshed(text: &str) -> String {
    let (shell, mut page, mut lines) = (Shell::new(), String::new(), text.split_inclusive('\n'));
    let mut included = None;
    while let Some(line) = lines.next() {
        page += line;
        if line.starts_with("```") {
            let block: String =
                lines.by_ref().take_while(|line| !line.starts_with("```")).collect();
            let run = |command: &str| format!("$ {command}\n{}", shell.run(command).out);
            page += &match included.take() {
                Some(file) => std::fs::read_to_string(repository().join(file)).unwrap(),
                None if line == "```console\n" => {
                    block.lines().filter_map(|line| line.strip_prefix("$ ")).map(run).collect()
                }
                None => block,
            };
            page += "```\n";
        }
        included =
            included.or(line.strip_prefix("<!-- ").and_then(|rest| rest.strip_suffix(" -->\n")));
    }
    page
}

#[test]
fn the_commands_in_the_manual_print_what_it_shows() {
    let folders =
        ["docs", "docs/worked"].map(|folder| repository().join(folder).read_dir().unwrap());
    let pages = folders
        .into_iter()
        .flatten()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_file());
    for page in pages
        .chain([repository().join("README.md")])
        .filter(|page| page.extension().is_some_and(|it| it == "md"))
    {
        compare(&page, &refreshed(&std::fs::read_to_string(&page).unwrap()));
    }
}

#[test]
fn the_reference_of_stages_is_current() {
    compare(&repository().join("docs/stages.md"), &Shell::new().ok("gi list --markdown"));
}
