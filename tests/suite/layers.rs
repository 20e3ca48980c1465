//! Imports point inward, in the order that the architecture page lists the modules.

use std::{fs, path::Path};

use crate::support::project;

fn code_under(folder: &Path) -> String {
    let read = |path: &Path| if path.is_dir() { code_under(path) } else { fs::read_to_string(path).unwrap() };
    let text: String = fs::read_dir(folder).unwrap().map(|file| read(&file.unwrap().path())).collect();
    text.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n")
}

#[test]
fn no_module_imports_one_above_it() {
    let page = fs::read_to_string(project("docs/architecture.md")).unwrap();
    let rows = page.lines().filter_map(|line| line.strip_prefix("| `")?.split_once("` |"));
    let layers: Vec<_> = rows.map(|(module, _)| module).collect();
    let folders = fs::read_dir(project("src")).unwrap().filter(|file| file.as_ref().unwrap().path().is_dir());
    assert_eq!(layers.len(), folders.count(), "the page lists every module");
    for (depth, layer) in layers.iter().enumerate() {
        let code = code_under(&project("src").join(layer));
        for above in &layers[..depth] {
            let forms = [format!("crate::{above}"), format!("\n    {above}::"), format!("crate::{{{above}")];
            assert!(!forms.iter().any(|form| code.contains(form)), "{layer} imports {above}");
        }
    }
}
