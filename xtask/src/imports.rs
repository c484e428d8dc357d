//! Finds circles of imports inside each crate, which the compiler allows.
//!
//! A module imports an item by a private `use` of it, or by naming it in a path. The import leads to the module that
//! defines the item, through any re-exports. Test code, `mod` declarations and re-exports import nothing. Types are
//! not inferred, so a call of a method is not traced to the file with its `impl`.

mod graph;
mod parse;
mod resolve;

use std::fs;
use std::path::Path;

use self::graph::Graph;
use self::parse::Modules;
use self::resolve::Import;
use crate::shell::Result;

/// Prints the circles in each crate under `workspace`/crates, and fails if there are any.
pub(crate) fn check(workspace: &Path) -> Result {
    let folder = workspace.join("crates");
    let entries =
        fs::read_dir(&folder).map_err(|error| format!("cannot read {}: {error}", folder.display()))?;
    let mut roots = Vec::new();
    for entry in entries {
        let source = entry?.path().join("src");
        roots.extend(
            ["lib.rs", "main.rs"].map(|name| source.join(name)).into_iter().filter(|root| root.exists()),
        );
    }
    roots.sort();

    let mut count = 0;
    for root in &roots {
        for circle in circles(&parse::read_crate(root)?, workspace) {
            println!("{circle}");
            count += 1;
        }
    }
    if count > 0 {
        return Err(format!("circles of imports: {count}").into());
    }
    println!("no imports run in a circle in {} crates", roots.len());
    Ok(())
}

/// Describes one shortest circle for each tangle of files, and for each tangle of sibling modules.
fn circles(modules: &Modules, workspace: &Path) -> Vec<String> {
    let imports = resolve::imports(modules);
    let (mut files, mut siblings) = (Graph::default(), Graph::default());
    for import @ Import { from, to, .. } in &imports {
        files.add(&modules[*from].file_module[..], &modules[*to].file_module[..], import);
        // The siblings are where the two paths part. A module and its own descendant have none.
        if let Some(fork) = from.iter().zip(*to).position(|(a, b)| a != b) {
            siblings.add(&from[..=fork], &to[..=fork], import);
        }
    }

    let mut reports = Vec::new();
    let file_tangles = files.tangles();
    let mut sibling_tangles = siblings.tangles();
    // The circle between two siblings is often one between two files, which is reported already.
    sibling_tangles.retain(|tangle| {
        file_tangles.iter().all(|of_files| of_files.shortest_circle != tangle.shortest_circle)
    });
    for (kind, tangles) in [("files", file_tangles), ("sibling modules", sibling_tangles)] {
        for tangle in tangles {
            let members: Vec<_> = tangle.members.iter().map(|module| module.join("::")).collect();
            let mut report = format!("a circle among the {kind} {}:\n", members.join(", "));
            for Import { file, to, item, .. } in tangle.shortest_circle {
                let file = file.strip_prefix(workspace).unwrap_or(file);
                report += &format!("    {} uses {}::{item}\n", file.display(), to.join("::"));
            }
            reports.push(report);
        }
    }
    reports
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What is printed for a crate of these files, with forward slashes.
    fn report(files: &[(&str, &str)]) -> String {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let file = folder.path().join(name);
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, text).unwrap();
        }
        let modules = parse::read_crate(&folder.path().join("lib.rs")).unwrap();
        circles(&modules, folder.path()).concat().replace('\\', "/")
    }

    /// Whether `a` closes a circle with a `b` that uses it.
    fn closes_circle(a: &str) -> bool {
        let root = "mod a; mod b; pub use b::{B as Renamed, *};";
        let b = "use crate::a::A; pub struct B(A); pub fn b() {}";
        !report(&[("lib.rs", root), ("a.rs", &format!("pub struct A; {a}")), ("b.rs", b)]).is_empty()
    }

    #[test]
    fn every_way_of_naming_an_item_imports_it() {
        for a in [
            "use crate::b::B;",
            "use crate::Renamed;",
            "use crate::B;",
            "use super::b::{self as other}; type T = other::B;",
            "use crate::b::*; type T = Vec<B>;",
            "pub use crate::b::B; type T = self::B;",
            "fn f() { crate::b() }",
            "use crate::b; fn b() { b::b() }",
            "fn f() { assert!(g(super::b::B::new())) }",
            "mod inner { use super::super::b::B; }",
            "#[cfg(not(test))] use crate::b::B;",
            "#[serde(from = \"crate::b::B\")] struct S;",
        ] {
            assert!(closes_circle(a), "{a}");
        }
    }

    #[test]
    fn tests_re_exports_and_other_crates_import_nothing() {
        for a in [
            "pub(crate) use crate::b::B;",
            "#[cfg(test)] mod tests { use crate::b::B; }",
            "#[cfg(test)] mod absent;",
            "impl A { #[cfg(all(test, unix))] fn f(_: crate::b::B) {} }",
            "use other::b::B; type T = B;",
            "use crate::*; struct B; type T = B;",
            "use crate::b::*; fn f(a: A) { dbg!(a.b()); }",
            "/// See [`crate::b::B`].\nstruct S;",
        ] {
            assert!(!closes_circle(a), "{a}");
        }
    }

    #[test]
    fn a_parent_and_its_child_can_make_a_circle() {
        let files = [
            ("lib.rs", "mod a;"),
            ("a.rs", "#[cfg_attr(unix, path = \"a/unix.rs\")] mod child; struct A(child::C);"),
            ("a/child.rs", "pub struct C;"),
            ("a/unix.rs", "pub struct C(Box<super::A>);"),
        ];
        let expected = "a circle among the files crate::a, crate::a::child:
    a.rs uses crate::a::child::C
    a/unix.rs uses crate::a::A\n";
        assert_eq!(report(&files), expected);
    }

    #[test]
    fn siblings_are_taken_with_their_descendants() {
        let files = [
            ("lib.rs", "mod a; mod b;"),
            ("a/mod.rs", "mod low; use crate::b::B; pub use low::Low;"),
            ("a/low.rs", "pub struct Low;"),
            ("b.rs", "pub struct B(crate::a::Low);"),
        ];
        let expected = "a circle among the sibling modules crate::a, crate::b:
    a/mod.rs uses crate::b::B
    b.rs uses crate::a::low::Low\n";
        assert_eq!(report(&files), expected);
    }

    #[test]
    fn a_tangle_is_shown_by_its_shortest_circle() {
        let files = [
            ("lib.rs", "mod a; mod b; mod c;"),
            ("a.rs", "use crate::b::B; pub struct A;"),
            ("b.rs", "use crate::c::C; pub struct B;"),
            ("c.rs", "use crate::{a::A, b::B}; pub struct C;"),
        ];
        let expected = "a circle among the files crate::a, crate::b, crate::c:
    b.rs uses crate::c::C
    c.rs uses crate::b::B\n";
        assert_eq!(report(&files), expected);
    }
}
