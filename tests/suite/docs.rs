//! The manual is true: its tables come from the program's, and its examples run.

use std::{fmt::Write, fs, path::PathBuf, process::Command};

use hexwake::{
    language::{Audience, VOCABULARY},
    tui::keys::{Scope, sections},
};
use strum::VariantArray;

use crate::support::{BINARY, hexwake_in, project};

fn pages() -> Vec<(PathBuf, String)> {
    let docs = fs::read_dir(project("docs")).unwrap().map(|file| file.unwrap().path());
    let pages =
        docs.chain([project("README.md")]).filter(|path| path.extension().is_some_and(|end| end == "md"));
    pages.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    page.split(&format!("```{language}\n")).skip(1).map(|rest| rest.split("```").next().unwrap()).collect()
}

/// With `UPDATE_DOCS=1`, rewrites the generated part of the page.
fn assert_generated(page: &str, tables: &str) {
    let (path, start, end) = (project(page), "<!-- generated -->\n", "<!-- end generated -->");
    let text = fs::read_to_string(&path).unwrap();
    let fresh = format!(
        "{}{start}{tables}{end}{}",
        text.split_once(start).unwrap().0,
        text.split_once(end).unwrap().1
    );
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(&path, &fresh).unwrap();
    }
    assert!(
        fs::read_to_string(path).unwrap() == fresh,
        "{page} is stale: run `UPDATE_DOCS=1 cargo test docs`"
    );
}

fn table(title: &str, what: &str, rows: impl IntoIterator<Item = (String, &'static str)>) -> String {
    let mut table = format!("## {title}\n\n| {what} | does |\n|---|---|\n");
    for (name, help) in rows {
        writeln!(table, "| `{}` | {help} |", name.replace('|', "\\|")).unwrap();
    }
    table + "\n"
}

#[test]
fn the_keys_page_is_the_key_table() {
    let tables =
        sections(Scope::VARIANTS, |_| true).into_iter().map(|(title, rows)| table(&title, "key", rows));
    assert_generated("docs/keys.md", &tables.collect::<String>());
}

#[test]
fn the_orders_page_is_the_vocabulary() {
    let tables =
        [("For the ship whose turn it is", Audience::Ship), ("For the GM, at any time", Audience::Gm)].map(
            |(title, audience)| {
                table(
                    title,
                    "order",
                    VOCABULARY
                        .iter()
                        .filter(|verb| verb.audience == audience)
                        .map(|verb| (verb.usage(), verb.effect)),
                )
            },
        );
    assert_generated("docs/orders.md", &tables.concat());
}

#[test]
fn every_example_of_orders_is_obeyed() {
    let folder = tempfile::tempdir().unwrap();
    let mut obeyed = 0;
    for (path, page) in pages() {
        // In running text an order is shown as it is typed at the prompt, in the duel.
        let typed = page
            .split("`:")
            .skip(1)
            .filter_map(|rest| rest.split_once('`'))
            .map(|(order, _)| order)
            .filter(|order| order.contains(' ') && !order.starts_with(char::is_whitespace));
        let typed = typed.map(|order| format!("strike; {order}"));
        for orders in blocks(&page, "orders").into_iter().map(String::from).chain(typed) {
            let ran = hexwake_in(folder.path(), &["run", "duel", "--orders", "-"], &orders);
            assert_eq!(ran.status, 0, "{}: {orders}\n{}", path.display(), ran.err);
            obeyed += 1;
        }
    }
    assert!(obeyed > 5);
}

/// A page's `sh` blocks run in order in one folder. What needs a terminal, a network or cargo is in
/// `console` blocks, and of those only the options are checked.
#[cfg(unix)]
#[test]
fn every_example_of_a_command_runs() {
    let search_path =
        format!("{}:{}", PathBuf::from(BINARY).parent().unwrap().display(), std::env::var("PATH").unwrap());
    for (path, page) in pages() {
        let folder = tempfile::tempdir().unwrap();
        let calls = blocks(&page, "console")
            .into_iter()
            .flat_map(str::lines)
            .map(|line| line.trim_start_matches("$ "));
        let calls = calls
            .filter(|line| line.starts_with("hexwake"))
            .map(|line| format!("{} --help\n", line.split(['#', '>', '|']).next().unwrap()));
        let script = blocks(&page, "sh").concat() + &calls.collect::<String>();
        let mut shell = Command::new("sh");
        shell
            .args(["-e", "-c", &script])
            .current_dir(folder.path())
            .env("PATH", &search_path)
            .env("XDG_DATA_HOME", folder.path());
        let output = shell.output().unwrap();
        assert!(output.status.success(), "{}: {}", path.display(), String::from_utf8_lossy(&output.stderr));
    }
}

#[test]
fn every_link_leads_to_a_file_and_the_readme_lists_every_page() {
    let readme = fs::read_to_string(project("README.md")).unwrap();
    for (path, page) in pages() {
        let links = page.split("](").skip(1).map(|rest| rest.split([')', '#']).next().unwrap());
        for link in links.filter(|link| !link.contains("://")) {
            assert!(path.with_file_name(link).exists() || link.is_empty(), "{}: {link}", path.display());
        }
        let name = path.file_name().unwrap().to_str().unwrap();
        assert!(
            name == "README.md" || readme.contains(&format!("(docs/{name})")),
            "the README does not list {name}"
        );
    }
}
