//! Any bytes, as a saved list or a client config in every syntax.

#![no_main]

use toolvet::internals::{Document, Origin, Syntax, launch_entries};
use toolvet_fuzz::{SCANNER, scan};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    scan(&SCANNER, &toolvet::read_servers(bytes, "s").unwrap_or_default());
    let Ok(text) = str::from_utf8(bytes) else { return };
    for syntax in [Syntax::StrictJson, Syntax::Json, Syntax::Yaml, Syntax::Toml] {
        let Ok(document) = Document::parse(text.to_owned(), syntax, Origin::default()) else { continue };
        let written = json_of(&document);
        if syntax == Syntax::StrictJson {
            let again = Document::parse(written.clone(), syntax, Origin::default()).expect("it wrote broken JSON");
            assert_eq!(json_of(&again), written);
            // What another parser reads in the text, it must read in our tree.
            if let Ok(theirs) = serde_json::from_str::<serde_json::Value>(text) {
                assert_eq!(serde_json::from_str(&written).ok(), Some(theirs));
            }
        }
        if syntax == Syntax::Toml {
            scan(&SCANNER, &launch_entries(document));
        }
    }
});

fn json_of(document: &Document) -> String {
    let mut json = String::new();
    document.roots().for_each(|root| root.write_json(&mut json));
    json
}
