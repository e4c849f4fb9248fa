//! Any text as a client's config. What `wrap` makes of it can be read again.

#![no_main]

use toolvet::internals::{Document, Origin, Syntax, wrapped_configs};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for syntax in [Syntax::Json, Syntax::Yaml, Syntax::Toml] {
        let parse = |text: String| Document::parse(text, syntax, Origin::default());
        for wrapped in parse(text.to_owned()).map(wrapped_configs).unwrap_or_default() {
            assert!(parse(wrapped.clone()).is_ok(), "{wrapped}");
        }
    }
});
