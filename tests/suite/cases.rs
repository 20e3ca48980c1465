//! Battles with fixed dice and their right results, played by the real binary.

use std::fs;

use serde_json::Value;

use crate::support::{hexwake_in, project};

/// Only the fields that `expected` has are compared.
fn differences(expected: &Value, got: &Value, path: &str) -> Vec<String> {
    match (expected, got) {
        (Value::Object(fields), Value::Object(_)) => fields
            .iter()
            .flat_map(|(key, value)| differences(value, &got[key], &format!("{path}.{key}")))
            .collect(),
        (Value::Array(items), Value::Array(found)) if items.len() == found.len() => {
            let pairs = items.iter().zip(found).enumerate();
            pairs
                .flat_map(|(index, (item, found))| differences(item, found, &format!("{path}[{index}]")))
                .collect()
        }
        _ if expected == got => Vec::new(),
        _ => vec![format!("{path}: expected {expected}, got {got}")],
    }
}

fn agree(group: &str, cases: usize) {
    let folders: Vec<_> =
        fs::read_dir(project("tests/cases").join(group)).unwrap().map(|case| case.unwrap().path()).collect();
    assert_eq!(folders.len(), cases);
    for folder in folders {
        let arguments =
            ["run", "scenario.ron", "--orders", "orders.txt", "--seed", "1", "--json", "--keep-going"];
        let expected = serde_json::from_slice(&fs::read(folder.join("expected.json")).unwrap()).unwrap();
        let found = differences(&expected, &hexwake_in(&folder, &arguments, "").json(), "");
        assert!(found.is_empty(), "{}: {found:#?}", folder.display());
    }
}

#[test]
fn gunnery() {
    agree("gunnery", 21);
}

#[test]
fn contact() {
    agree("contact", 11);
}

#[test]
fn simple() {
    agree("simple", 5);
}
