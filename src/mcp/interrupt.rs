//! Ends every server when this program is interrupted.

use std::sync::Once;

use crate::{process, sandbox};

/// Makes Ctrl-C, SIGTERM and SIGHUP end every server and then this program. A server has a process group of its own,
/// so the terminal's signal does not reach it. For programs that have no handler for these signals.
pub fn end_servers_on_interrupt() {
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| {
        // It fails only where a handler exists, and that one stays in charge.
        let _ = ctrlc::set_handler(|| {
            let _no_more_starts = process::end_all();
            super::orphans::kill();
            sandbox::remove_throwaways();
            std::process::exit(130);
        });
    });
}
