//! Makes each page of the manual a module's documentation, so that its Rust examples run as doctests.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=../docs");
    let root = Path::new("..").canonicalize()?;
    // A packaged crate has no manual beside it.
    let manual = fs::read_dir(root.join("docs")).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut modules = String::new();
    for page in manual.chain([root.join("README.md")]).filter(|page| page.extension() == Some("md".as_ref())) {
        let name = page.file_stem().unwrap_or_default().to_string_lossy().replace('-', "_").to_lowercase();
        writeln!(modules, "#[doc = include_str!({page:?})] mod {name} {{}}")?;
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("manual.rs"), modules)?)
}
