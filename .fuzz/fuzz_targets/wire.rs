//! Any bytes as each of the small formats: server-sent events, cookies, allowed signers and a DNS query.

#![no_main]

use toolvet::internals::{allows_signer, cookie_header, server_events};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let whole = server_events([bytes].into_iter());
    for size in [1, 2, 7] {
        assert_eq!(server_events(bytes.chunks(size)), whole);
    }

    let text = String::from_utf8_lossy(bytes);
    assert!(!cookie_header(text.lines()).unwrap_or_default().contains(&b'\r'));
    assert!(text.lines().all(|line| !allows_signer(line) || line.contains("AAAA")));

    #[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
    if let Some(answer) = toolvet::internals::dns_answer(bytes, &[[192, 0, 2, 7].into(), [1; 16].into()]) {
        assert_eq!(answer[..2], bytes[..2], "the answer has another id");
    }
});
